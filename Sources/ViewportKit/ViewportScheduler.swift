import Foundation

/// Where the attempt at one key stands.
public enum AttemptState: Equatable, Sendable {
    /// There is no attempt: the key is out of view, or has its result.
    case idle
    /// The key needs work, and is waiting to see whether it stays in view.
    case settling(until: TimeInterval)
    /// Its time has come, but `SchedulerOptions.attemptLimit` attempts are under way.
    case inLine
    /// Its operations are on their queues, and one before the last has yet to finish.
    case onEarlyStep(attempt: Int)
    /// Only its last operation is left.
    case onLastStep(attempt: Int)

    enum Event {
        case needed(from: TimeInterval)
        case timePassed(now: TimeInterval)
        case started(attempt: Int)
        case reachedLastStep
        case ended
        case calledOff
    }

    /// The number of the attempt whose operations are on the queues, if there is one.
    public var attempt: Int? {
        switch self {
        case .onEarlyStep(let number), .onLastStep(let number): number
        case .idle, .settling, .inLine: nil
        }
    }

    /// Every transition there is. Any other event changes nothing.
    func after(_ event: Event) -> AttemptState {
        switch (self, event) {
        case (.idle, .needed(let time)): .settling(until: time)
        case (.settling(let time), .timePassed(let now)) where time <= now: .inLine
        case (.inLine, .started(let number)): .onEarlyStep(attempt: number)
        case (.onEarlyStep(let number), .reachedLastStep): .onLastStep(attempt: number)
        case (.onEarlyStep, .ended), (.onLastStep, .ended): .idle
        case (_, .calledOff): .idle
        default: self
        }
    }
}

/// Decides which keys are worked on, and keeps what came of each. It has no threads and no clock of its own.
public struct ViewportScheduler<Key: Hashable & Sendable, Value: Sendable>: Sendable {
    /// What the caller has to do now, in this order.
    public struct Plan: Sendable {
        /// The keys whose operations are to be cancelled.
        public internal(set) var cancel: [Key] = []
        /// The attempts to make operations for, in the order that they came into line.
        public internal(set) var start: [Attempt<Key>] = []
    }

    /// Scrolls closer together than this are a fling. A held key repeats several times faster.
    private static var flingGap: TimeInterval { 0.15 }

    /// A change counts from the next `show`.
    public var options: SchedulerOptions
    /// What came of each key's last whole attempt. Take a result away, and its key is worked on again when in view.
    public var results: [Key: Result<Value, any Error>] = [:]
    /// The keys that are `inLine`, the next to start first.
    public private(set) var line: [Key] = []
    /// Idle keys are left out.
    private var states: [Key: AttemptState] = [:]
    private var visible: Set<Key> = []
    private var lastScroll: TimeInterval = -.infinity
    private var attemptCount: Int = 0

    /// Makes a scheduler with nothing in view.
    public init(options: SchedulerOptions = SchedulerOptions()) {
        self.options = options
    }

    /// How many attempts have operations on the queues.
    public var runningCount: Int { states.values.count { $0.attempt != nil } }

    /// When to call `show` again even if nothing happens, because a key will have settled.
    public var nextStart: TimeInterval? {
        var times: [TimeInterval] = []
        for case .settling(let time) in states.values { times.append(time) }
        return times.min()
    }

    /// Where the attempt at a key stands.
    public func state(of key: Key) -> AttemptState { states[key] ?? .idle }

    /// Says which keys are in view, in the order that their work should get in line. A key is worked on if it has no
    /// result, or one that `isOutdated`. Call this again after each `record`, and at `nextStart`.
    public mutating func show(
        _ keys: [Key], at now: TimeInterval, isOutdated: (Key, Result<Value, any Error>) -> Bool = { _, _ in false }
    ) -> Plan {
        var plan = Plan()
        let wereVisible = visible
        visible = Set(keys)
        let leavers = wereVisible.subtracting(visible)
        let isFling = now - lastScroll < max(Self.flingGap, options.settle)
        if !leavers.isEmpty { lastScroll = now }

        for key in leavers {
            let state = state(of: key)
            let hasHadItsTurn = state == .inLine || state.attempt != nil
            if hasHadItsTurn, !options.cancelsLeavers { continue }
            callOff(key)
            if state.attempt != nil { plan.cancel.append(key) }
        }
        for key in keys {
            let needsWork = results[key].map { isOutdated(key, $0) } ?? true
            if needsWork {
                let mustSettle = isFling && !wereVisible.contains(key)
                apply(.needed(from: mustSettle ? now + options.settle : now), to: key)
            }
            apply(.timePassed(now: now), to: key)
        }
        let room = max(0, options.attemptLimit - runningCount)
        for key in Array(line.prefix(room)) {
            attemptCount += 1
            apply(.started(attempt: attemptCount), to: key)
            plan.start.append(Attempt(key: key, number: attemptCount))
        }
        return plan
    }

    /// Takes in a job's progress. False for a late word from an attempt that is over or was cancelled, which changes
    /// nothing: a cancel cannot recall a result that is already on its way.
    public mutating func record(_ progress: Job<Value>.Progress, of attempt: Attempt<Key>) -> Bool {
        guard state(of: attempt.key).attempt == attempt.number else { return false }
        switch progress {
        case .onEarlyStep: break
        case .onLastStep: apply(.reachedLastStep, to: attempt.key)
        case .cancelled: apply(.ended, to: attempt.key)
        case .ended(let result):
            results[attempt.key] = result
            apply(.ended, to: attempt.key)
        }
        return true
    }

    /// Ends a key's attempt, so that no result of it counts. The caller cancels its operations.
    public mutating func callOff(_ key: Key) {
        apply(.calledOff, to: key)
    }

    /// Calls off every attempt, and counts nothing as in view. The caller cancels all the operations.
    public mutating func callOffAll() {
        states = [:]
        line = []
        visible = []
        lastScroll = -.infinity
    }

    private mutating func apply(_ event: AttemptState.Event, to key: Key) {
        let old = state(of: key)
        let new = old.after(event)
        guard new != old else { return }
        states[key] = new == .idle ? nil : new
        if new == .inLine { line.append(key) }
        if old == .inLine, let place = line.firstIndex(of: key) { line.remove(at: place) }
    }
}
