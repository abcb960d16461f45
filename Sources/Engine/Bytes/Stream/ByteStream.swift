import Foundation
import Networking
import Platform
import Support

/// The bytes of an address, for one thread to read in order. They are not kept, and the download waits whenever the
/// reader falls behind. Letting go of the stream hangs up.
package final class ByteStream {
    /// At most 4 MB: enough to keep a fast link busy while the reader works.
    private static let chunksAhead: Int = 64

    /// Where the redirects led, once anything has been read.
    package private(set) var address: WebAddress
    /// Likewise, what the reply says follows it.
    package private(set) var nextPage: String?
    private let fetch: StreamedFetch
    private let wakeUp: WakeUp
    private let mailbox: Mailbox<StreamedFetch.Event>
    /// Counts the events that may still be sent before the reader takes one.
    private let room: DispatchSemaphore = DispatchSemaphore(value: 0)
    private var unread: ArraySlice<StreamedFetch.Event> = []

    package init(_ address: WebAddress, settings: NetworkSettings) throws {
        self.address = address
        wakeUp = try WakeUp()
        mailbox = Mailbox(waking: wakeUp)
        // Dispatch traps if a semaphore is freed below its first value, so it starts at 0.
        for _ in 0..<Self.chunksAhead { room.signal() }
        fetch = StreamedFetch(address, settings: settings) { [mailbox, room] event in
            room.wait()
            mailbox.send(event)
        }
    }

    deinit {
        hangUp()
    }

    /// Nothing may be read afterwards.
    package func hangUp() {
        fetch.cancel()
        // The transport's thread may be waiting for room.
        room.signal()
    }

    /// Waits for the next bytes. Empty at the end.
    package func read() throws -> [UInt8] {
        guard isReady(by: .infinity), let event = unread.first else { return [] }
        switch event {
        case .bytes(let bytes):
            dropFirstEvent()
            return bytes
        // The last event stays, so that a further read ends in the same way.
        case .finished, .began: return []
        case .failed(let failure): throw failure
        }
    }

    /// Waits until the deadline for bytes or for their end, and says whether `read` would return at once.
    package func isReady(by deadline: Seconds) -> Bool {
        while hasNews(by: deadline), case .began(let response) = unread.first {
            address = response.address
            nextPage = response.nextPage
            dropFirstEvent()
        }
        return !unread.isEmpty
    }

    private func hasNews(by deadline: Seconds) -> Bool {
        while unread.isEmpty {
            unread = ArraySlice(mailbox.takeAll())
            guard unread.isEmpty, Uptime.now < deadline else { break }
            wakeUp.wait(until: deadline)
        }
        return !unread.isEmpty
    }

    private func dropFirstEvent() {
        unread.removeFirst()
        room.signal()
    }
}

extension ByteStream: ByteFlow {
    package func read(for reading: Reading) throws -> [UInt8] {
        while !isReady(by: Uptime.now + NSCondition.checkpointInterval) { try reading.checkpoint() }
        let bytes = try read()
        reading.countArrival(bytes.count)
        return bytes
    }
}
