import Platform
import Support

/// A transfer as the transport's thread sees it: one exchange for each step of its route.
final class Job {
    enum Stage {
        case waitingToBegin
        case waitingToLookUp(since: Seconds)
        case running(Exchange)
        case over
    }

    /// What it takes to tell how long a file occupies the line.
    struct Body {
        let beganAt: Seconds
        var size: Int = 0
        /// The most that have come from its host at once, this one included.
        var sharers: Int = 1

        mutating func note(sharers count: Int) {
            sharers = max(sharers, count)
        }
    }

    static let leftBehind: Failure = Failure("nobody was waiting for the reply")

    let transfer: Transfer
    let notBefore: Seconds
    var route: Route
    var stage: Stage = .waitingToBegin
    var headStartEnds: Seconds = 0
    var hasWaitedForHeadStart: Bool = false
    /// From its response on.
    var body: Body?
    /// Whether its owner knows that nothing is arriving, and so may have given its place to another.
    private(set) var isHeldUp: Bool

    init(_ transfer: Transfer, now: Seconds) {
        self.transfer = transfer
        route = transfer.request.route
        switch transfer.request.delay {
        case .immediate:
            notBefore = now
            isHeldUp = false
        case .alone(let wait), .withWholeHost(let wait):
            notBefore = now + wait
            isHeldUp = true
        }
    }

    var wasDelayed: Bool { transfer.request.delay != .immediate }

    var exchange: Exchange? {
        if case .running(let exchange) = stage { exchange } else { nil }
    }

    /// Whether it counts against `NetworkSettings.concurrency`.
    var isLively: Bool { exchange != nil && !isHeldUp && !transfer.isPaused }

    /// Waiting to begin is not silence, and nor is a pause.
    var silentSince: Seconds? {
        switch stage {
        case .waitingToBegin, .over: nil
        case .waitingToLookUp(let since): since
        case .running(let exchange): exchange.isPaused ? nil : exchange.lastHeard
        }
    }

    func begin(_ exchange: Exchange) {
        stage = .running(exchange)
        isHeldUp = false
    }

    /// Passes on a response or a piece of its body.
    func pass(_ event: TransferEvent) {
        isHeldUp = false
        if case .response = event { body = Body(beganAt: Uptime.now) }
        if case .body(let bytes) = event { body?.size += bytes.count }
        transfer.deliver(event)
    }

    /// Tells the owner, unless it knows already.
    func holdUp(because reason: String) {
        guard !isHeldUp else { return }
        isHeldUp = true
        transfer.deliver(.heldUp(reason))
    }
}
