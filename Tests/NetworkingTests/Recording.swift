import Harness
import Networking
import Support

/// One transfer on a transport, and all that it reports.
final class Recording {
    let transfer: Transfer
    private let events = Locked<[TransferEvent]>([])

    init(_ request: Request, on transport: Transport) {
        transfer = transport.start(request) { [events] event in
            events.withLock { $0.append(event) }
        }
    }

    convenience init(_ url: String, delay: Request.Delay = .immediate, on transport: Transport) throws {
        self.init(Request(along: Route(try WebAddress(url)), delay: delay), on: transport)
    }

    var responses: [Response] {
        events.current.compactMap { event in
            if case .response(let response) = event { response } else { nil }
        }
    }

    var holdUps: [String] {
        events.current.compactMap { event in
            if case .heldUp(let reason) = event { reason } else { nil }
        }
    }

    var body: String {
        var bytes: [UInt8] = []
        for case .body(let more) in events.current { bytes += more }
        return String(utf8: bytes)
    }

    var failure: TransferFailure? {
        if case .failed(let failure) = events.current.last { failure } else { nil }
    }

    func waitForEnd() throws {
        try waitUntil("the transfer ends") {
            switch events.current.last {
            case .finished, .failed: true
            default: false
            }
        }
    }
}

extension Transport {
    static func direct(timeout: Seconds = 60, concurrency: Int = 6) -> Transport {
        var settings = NetworkSettings()
        settings.usesProxy = false
        settings.timeout = timeout
        settings.concurrency = concurrency
        return Transport(settings: settings)
    }
}
