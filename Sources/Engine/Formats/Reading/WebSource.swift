import Foundation
import Networking
import Platform
import Support

/// A list's bytes from a server. It has a transport of its own, whose thread waits whenever the reader falls behind.
final class WebSource: ByteSource {
    private static let chunksAhead: Int = 64

    /// Where the redirects led, once anything has been read.
    private(set) var address: WebAddress
    private let transport: Transport
    private let wakeUp: WakeUp
    private let mailbox: Mailbox<TransferEvent>
    private let room: DispatchSemaphore = DispatchSemaphore(value: 0)
    private var events: ArraySlice<TransferEvent> = []
    private var transfer: Transfer?

    init(_ address: WebAddress, settings: NetworkSettings) throws {
        self.address = address
        transport = Transport(settings: settings)
        wakeUp = try WakeUp()
        mailbox = Mailbox(waking: wakeUp)
        for _ in 0..<Self.chunksAhead { room.signal() }
        var request = Request(address)
        request.mayRestart = false
        transfer = transport.start(request) { [mailbox, room] event in
            if case .heldUp = event { return }
            room.wait()
            mailbox.send(event)
        }
    }

    deinit {
        transfer.map(transport.cancel)
        transport.stop()
        room.signal()
    }

    func read() throws -> [UInt8] {
        while isReady(by: .infinity), let event = events.first {
            if case .finished = event { break }
            events.removeFirst()
            room.signal()
            switch event {
            case .response(let response) where response.status >= 300: throw response.failure
            case .response(let response): address = response.address
            case .body(let bytes): return bytes
            case .failed(let failure): throw failure
            default: continue
            }
        }
        return []
    }

    func isReady(by deadline: Seconds) -> Bool {
        while events.isEmpty {
            events = mailbox.takeAll()[...]
            guard events.isEmpty, Uptime.now < deadline else { break }
            wakeUp.wait(until: deadline)
        }
        return !events.isEmpty
    }
}
