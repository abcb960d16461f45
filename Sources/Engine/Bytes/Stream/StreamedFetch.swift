import Networking
import Support

/// A `Fetch` whose bytes are passed on as they arrive, each of them once. It has a transport of its own, so its
/// handler may keep that thread waiting.
final class StreamedFetch: Sendable {
    enum Event: Sendable {
        /// The file begins, at the address to which the redirects led.
        case began(at: WebAddress)
        case bytes([UInt8])
        case finished
        case failed(Failure)
    }

    private struct State {
        var fetch: Fetch
        var transfer: Transfer?
        var isCancelled: Bool = false
    }

    private let transport: Transport
    private let handler: @Sendable (Event) -> Void
    private let state: Locked<State>

    init(_ address: WebAddress, settings: NetworkSettings, handler: @escaping @Sendable (Event) -> Void) {
        transport = Transport(settings: settings)
        self.handler = handler
        state = Locked(State(fetch: Fetch(address, use: .passedOn)))
        let request = state.withLock { $0.fetch.askForFile() }
        send(request)
    }

    /// Hangs up, and lets the thread end. One event that is already on its way may still be delivered.
    func cancel() {
        state.withLock { state in
            state.isCancelled = true
            if let transfer = state.transfer { transport.cancel(transfer) }
        }
        transport.stop()
    }

    private func send(_ request: Request) {
        state.withLock { state in
            guard !state.isCancelled else { return }
            if let transfer = state.transfer { transport.cancel(transfer) }
            state.transfer = transport.start(request) { self.take($0) }
        }
    }

    private func take(_ event: TransferEvent) {
        let step = state.withLock { $0.fetch.take(event) }
        switch step {
        case .begin(let response):
            handler(.began(at: response.address))
        case .append(let bytes):
            handler(.bytes(bytes))
        case .retry(let request, _), .startAgain(let request):
            send(request)
        case .resume, .confirm, .wait:
            break
        case .finish, .finishUnchanged:
            handler(.finished)
        case .fail(let failure), .discard(let failure):
            cancel()
            handler(.failed(failure))
        }
    }
}
