import Events
import Graphics
import Support

/// Decides which rows are worked on. It does nothing itself: events and the time go in, actions come out.
package struct RowScheduler {
    package enum Action: Equatable {
        case start(Want, Attempt)
        /// The row left the view: cancel its download and its filter.
        case cancel(WorkKey, Attempt)
        /// The row is still in view, but wants another look than this filter would make.
        case cancelFilter(WorkKey)
        case report(OperationEvent.Kind)
    }

    private struct Current {
        let attempt: Attempt
        /// Nil once its filter is cancelled.
        var options: RenderOptions?
    }

    /// Scrolls closer together than this are a fling. Held keys repeat several times faster.
    private static let restInterval: Seconds = 0.15

    package let policy: Policy
    private let settle: Seconds
    private var wants: [Want] = []
    /// For each wanted row, when it will have been in view long enough.
    private var settledAt: [WorkKey: Seconds] = [:]
    /// Rows whose turn has come, waiting for room in the policy's window.
    private var line: [Want] = []
    private var inLine: Set<WorkKey> = []
    private var attempts: [WorkKey: Current] = [:]
    private var states: [WorkKey: RowState] = [:]
    private var lastScroll: Seconds = -.infinity
    private var attemptCount: Int = 0

    package init(policy: Policy, settle: Seconds) {
        self.policy = policy
        self.settle = settle
    }

    /// Drops every attempt. The numbers go on, so that their late results still match nothing.
    package func switched(to policy: Policy, keepingStates: Bool) -> RowScheduler {
        var next = RowScheduler(policy: policy, settle: settle)
        next.attemptCount = attemptCount
        if keepingStates { next.states = states }
        return next
    }

    /// Cancels the rows that left the view, then starts the ones that are due, in the order given.
    package mutating func show(_ visible: [Want], at now: Seconds) -> [Action] {
        let keys = Set(visible.map(\.key))
        let leaving = wants.filter { !keys.contains($0.key) }
        let entering = visible.filter { settledAt[$0.key] == nil }
        let isFling = now - lastScroll < max(Self.restInterval, settle)
        if !leaving.isEmpty { lastScroll = now }
        wants = visible
        return leaving.compactMap { leave($0) }
            + entering.compactMap { enter($0, settledAt: isFling ? now + settle : now) }
            + visible.compactMap { dropOutdatedFilter($0) }
            + startDue(at: now)
    }

    /// Takes an operation's end. Returns its key, or nil for a late result from an attempt that is not current.
    @discardableResult
    package mutating func ended(_ stage: Stage, of attempt: Attempt, _ outcome: Outcome) -> WorkKey? {
        guard let (key, current) = attempts.first(where: { $0.value.attempt == attempt }) else { return nil }
        switch (stage, outcome, current.options) {
        case (.filter, .cancelled, _), (.filter, _, nil): return nil
        case (_, .failed(let reason), _): states[key] = .failed(reason)
        case (.filter, .finished, let options?): states[key] = .filtered(options)
        case (.download, .finished, _): states[key] = .downloaded
        case (.download, .cancelled, _): break
        }
        if states[key] != .downloaded || current.options == nil { attempts[key] = nil }
        return key
    }

    /// Makes a row new again: its picture was evicted, or the user asked for a retry.
    package mutating func forget(_ key: WorkKey) {
        if attempts[key] == nil { states[key] = nil }
    }

    package func state(of want: Want) -> RowState {
        if case .filtered(let options) = states[want.key], options != want.options { return .downloaded }
        return states[want.key] ?? .new
    }

    package func attempt(for key: WorkKey) -> Attempt? { attempts[key]?.attempt }
    package func isWanted(_ key: WorkKey) -> Bool { settledAt[key] != nil }
    package var backlog: Int { line.count }
    package var hasAttempts: Bool { !attempts.isEmpty }

    /// When `show` would next start something, if nothing else happens.
    package var nextStart: Seconds? { wants.filter(isWaiting).compactMap { settledAt[$0.key] }.min() }

    private func isWaiting(_ want: Want) -> Bool {
        [.new, .downloaded].contains(state(of: want)) && attempts[want.key] == nil && !inLine.contains(want.key)
    }

    private mutating func leave(_ want: Want) -> Action? {
        settledAt[want.key] = nil
        if policy.cancelsLeavers, inLine.remove(want.key) != nil { line.removeAll { $0.key == want.key } }
        guard let attempt = attempts[want.key]?.attempt else {
            return isWaiting(want) && want.key.purpose == .thumbnail ? .report(.skipped(want.key.row)) : nil
        }
        guard policy.cancelsLeavers else { return .report(.leftView(attempt, .none)) }
        attempts[want.key] = nil
        return .cancel(want.key, attempt)
    }

    private mutating func enter(_ want: Want, settledAt time: Seconds) -> Action? {
        settledAt[want.key] = time
        return attempts[want.key].map { .report(.returned($0.attempt)) }
    }

    /// A download that is under way goes on, since the new look needs the same bytes.
    private mutating func dropOutdatedFilter(_ want: Want) -> Action? {
        guard let options = attempts[want.key]?.options, options != want.options else { return nil }
        if states[want.key] == .downloaded { attempts[want.key] = nil } else { attempts[want.key]?.options = nil }
        return .cancelFilter(want.key)
    }

    private mutating func startDue(at now: Seconds) -> [Action] {
        for want in wants where isWaiting(want) && settledAt[want.key, default: now] <= now {
            line.append(want)
            inLine.insert(want.key)
        }
        let starting = line.prefix(policy.window - attempts.count)
        line.removeFirst(starting.count)
        return starting.flatMap { start($0) }
    }

    private mutating func start(_ want: Want) -> [Action] {
        attemptCount += 1
        let attempt = Attempt(number: attemptCount, row: want.key.row)
        inLine.remove(want.key)
        attempts[want.key] = Current(attempt: attempt, options: want.options)
        states[want.key] = nil
        return [.start(want, attempt)] + (isWanted(want.key) ? [] : [.report(.leftView(attempt, .none))])
    }
}
