import Networking
import Support

/// A `Fetch` whose bytes are passed on as they arrive, each of them once. It has a transport of its own, so its
/// handler may keep that thread waiting.
final class StreamedFetch: Sendable {
    enum Event: Sendable {
        /// The file begins, with this reply.
        case began(Response)
        case bytes([UInt8])
        case finished
        case failed(Failure)
    }

    private struct State {
        var fetch: Fetch
        var passed: PassedBytes = PassedBytes()
        var transfer: Transfer?
        var isCancelled: Bool = false
    }

    private let transport: Transport
    private let handler: @Sendable (Event) -> Void
    private let state: Locked<State>

    init(_ address: WebAddress, settings: NetworkSettings, handler: @escaping @Sendable (Event) -> Void) {
        transport = Transport(settings: settings)
        self.handler = handler
        let fetch = Fetch(address, takesPartForWhole: settings.privateHeaders.asksForRange(at: address))
        state = Locked(State(fetch: fetch))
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
        do {
            try perform(step)
        } catch {
            cancel()
            handler(.failed(Failure(error)))
        }
    }

    private func perform(_ step: Fetch.Step) throws {
        switch step {
        case .begin(let response):
            state.withLock { $0.passed.startAgain() }
            handler(.began(response))
        case .append(let bytes):
            let news = try state.withLock { try $0.passed.takeNews(from: bytes) }
            if !news.isEmpty { handler(.bytes(news)) }
        case .retry(let request, _), .goOn(let request), .startAgain(let request):
            send(request)
        case .resume, .confirm, .wait:
            break
        case .finish, .finishPart:
            try state.withLock { try $0.passed.checkEnd() }
            handler(.finished)
        case .fail(let failure), .discard(let failure):
            throw failure
        }
    }
}
