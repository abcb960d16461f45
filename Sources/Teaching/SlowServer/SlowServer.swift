import Foundation

/// Stands in for a slow web server and its client. It uses no network.
public struct SlowServer: Sendable {
    public struct NotFound: Error {}

    public let line: SlowLine

    public init(line: SlowLine = SlowLine()) {
        self.line = line
    }

    /// A download that has not begun.
    public func transfer(of name: String) -> Transfer {
        Transfer(line: line, number: line.prepare(name))
    }

    /// Makes a transfer and begins it, in one call.
    @discardableResult
    public func request(
        _ name: String, then done: @escaping @Sendable (Photo?) -> Void
    ) -> Transfer {
        let transfer = transfer(of: name)
        transfer.request(then: done)
        return transfer
    }

    /// If its task is cancelled, it hangs up and throws.
    public func photo(named name: String) async throws -> Photo {
        let transfer = transfer(of: name)
        let photo = await withTaskCancellationHandler {
            await withCheckedContinuation { continuation in
                transfer.request { continuation.resume(returning: $0) }
            }
        } onCancel: {
            transfer.hangUp()
        }
        if let photo { return photo }
        try Task.checkCancellation()
        throw NotFound()
    }
}

/// One download. It knows nothing of operations or tasks.
public struct Transfer: Sendable {
    fileprivate let line: SlowLine
    fileprivate let number: Int

    /// Returns at once. `done` is called once, later, on another thread:
    /// with the photo, or with nil if it was hung up or there is none.
    public func request(then done: @escaping @Sendable (Photo?) -> Void) {
        line.begin(number, then: done)
    }

    /// The same, but it holds its thread until the end.
    public func requestAndWait() -> Photo? {
        let ended = DispatchSemaphore(value: 0)
        request { _ in ended.signal() }
        ended.wait()
        return line.visits[number].photo
    }

    /// Stops it, or keeps it from beginning. After its end it does nothing.
    public func hangUp() {
        line.hangUp(number)
    }
}

public struct Photo: Equatable, Sendable {
    public let name: String
}

// MARK: The server's side, which only the checks use

/// What the server knows of one transfer.
public struct Visit: Codable, Equatable, Sendable {
    public enum State: String, Codable, Sendable {
        case prepared, calledOff, sending, sent, hungUp, notFound
    }

    public let number: Int
    public let name: String
    public var state: State = .prepared
    public var fraction: Double = 0

    fileprivate var photo: Photo? {
        state == .sent ? Photo(name: name) : nil
    }
}

/// Moves the transfers on, a tick at a time. A tick that comes late counts
/// the same, so a busy machine slows the whole story and changes none of it.
public final class SlowLine: @unchecked Sendable {
    public struct Plan: Sendable {
        public var tick: TimeInterval = 0.01
        public var duration: @Sendable (String) -> TimeInterval = { _ in 1 }
        /// Whether two transfers at once each go at half the speed.
        public var isShared: Bool = false
        public var missing: Set<String> = []
        /// Hears of each change. It must not call the server.
        public var observer: @Sendable (Visit) -> Void = { _ in }

        public init() {}
    }

    public struct Status: Sendable {
        public var visits: [Visit] = []
        /// For how long there has been something to send.
        public var busyTime: TimeInterval = 0
    }

    private let plan: Plan
    private let callbacks: DispatchQueue = DispatchQueue(label: "server")
    // Guards all that follows.
    private let lock: NSLock = NSLock()
    private var now: Status = Status()
    private var listeners: [Int: @Sendable (Photo?) -> Void] = [:]
    private var shouldPause: @Sendable (Status) -> Bool = { _ in false }

    public init(_ plan: Plan = Plan()) {
        self.plan = plan
        Thread.detachNewThread { [weak self] in
            while self?.tick() != nil {
                Thread.sleep(forTimeInterval: plan.tick)
            }
        }
    }

    public var status: Status { lock.withLock { now } }
    public var visits: [Visit] { status.visits }
    public var isPaused: Bool { lock.withLock { shouldPause(now) } }

    /// Nothing moves then, and nobody is called back.
    public func pause(while holds: @escaping @Sendable (Status) -> Bool) {
        lock.withLock { shouldPause = holds }
    }

    public func pause() {
        pause(while: { _ in true })
    }

    public func carryOn() {
        pause(while: { _ in false })
    }

    fileprivate func prepare(_ name: String) -> Int {
        lock.withLock {
            let visit = Visit(number: now.visits.count, name: name)
            now.visits.append(visit)
            plan.observer(visit)
            return visit.number
        }
    }

    fileprivate func begin(
        _ number: Int, then done: @escaping @Sendable (Photo?) -> Void
    ) {
        lock.withLock {
            let state = now.visits[number].state
            let isFresh = state == .prepared || state == .calledOff
            precondition(isFresh, "This transfer was requested twice")
            listeners[number] = done
            if state == .prepared { change(number, to: .sending) }
        }
    }

    fileprivate func hangUp(_ number: Int) {
        lock.withLock {
            let state = now.visits[number].state
            if state == .prepared { change(number, to: .calledOff) }
            if state == .sending { change(number, to: .hungUp) }
        }
    }

    private func tick() {
        lock.withLock {
            if shouldPause(now) { return }
            callBackThoseThatEnded()
            send()
        }
    }

    private func callBackThoseThatEnded() {
        for visit in now.visits where visit.state != .sending {
            guard let done = listeners[visit.number] else { continue }
            listeners[visit.number] = nil
            callbacks.async { done(visit.photo) }
        }
    }

    private func send() {
        let open = now.visits.filter { $0.state == .sending }
        if open.isEmpty { return }
        now.busyTime += plan.tick
        let share = plan.isShared ? 1 / Double(open.count) : 1
        for visit in open {
            let step = share * plan.tick / plan.duration(visit.name)
            let fraction = min(1, visit.fraction + step)
            now.visits[visit.number].fraction = fraction
            if plan.missing.contains(visit.name) {
                change(visit.number, to: .notFound)
            } else {
                change(visit.number, to: fraction < 1 ? .sending : .sent)
            }
        }
    }

    private func change(_ number: Int, to state: Visit.State) {
        now.visits[number].state = state
        plan.observer(now.visits[number])
    }
}
