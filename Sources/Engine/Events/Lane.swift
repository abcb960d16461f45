import Bytes
import Support

/// The story of one attempt, as its events told it.
package struct Lane: Sendable {
    /// The times of one operation.
    package struct Span: Sendable {
        package let enqueued: Seconds
        package var started: Seconds?
        package var ended: Seconds?
        package var outcome: Outcome?

        package var isRunning: Bool { started != nil && ended == nil }
        package var isWaiting: Bool { started == nil && ended == nil }

        package var runningTime: Seconds {
            guard let started, let ended else { return 0 }
            return ended - started
        }
    }

    package let attempt: RowAttempt
    package let begun: Seconds
    package var spans: [Stage: Span] = [:]
    package var progress: DownloadProgress = DownloadProgress()
    /// When its row left the view, if it has and is not back.
    package var leftView: Seconds?
    /// From a start ahead of the view until its row comes into view.
    package var isAhead: Bool
    /// Whether `cancel()` was called on work that does not listen for it.
    package var isFlagged: Bool = false

    package var isOver: Bool { spans.values.allSatisfy { $0.outcome != nil } }
    package var isInView: Bool { leftView == nil && !isAhead }
    package var isRunning: Bool { spans.values.contains(where: \.isRunning) }
    package var hasStarted: Bool { spans.values.contains { $0.started != nil } }

    /// Whether its download had started, and a cancel stopped it.
    package var wasHungUp: Bool {
        guard let download = spans[.download] else { return false }
        return download.started != nil && download.outcome == .cancelled
    }

    /// That of the first operation that did not simply finish. There is none until the lane is over.
    package var outcome: Outcome? {
        guard isOver else { return nil }
        let outcomes = Stage.allCases.compactMap { spans[$0]?.outcome }
        return outcomes.first { $0 != .finished } ?? .finished
    }

    package var ended: Seconds? {
        guard isOver else { return nil }
        return spans.values.compactMap(\.ended).max()
    }

    package func isRunning(_ stage: Stage) -> Bool { spans[stage]?.isRunning ?? false }
    package func isWaiting(_ stage: Stage) -> Bool { spans[stage]?.isWaiting ?? false }

    mutating func apply(_ change: OperationEvent.Change, to stage: Stage, at time: Seconds) {
        switch change {
        case .enqueued: spans[stage] = Span(enqueued: time)
        case .started: spans[stage]?.started = time
        case .progressed(let latest): progress = latest
        case .ended(let outcome):
            spans[stage]?.ended = time
            spans[stage]?.outcome = outcome
        }
    }
}

/// Lanes that are not over, by attempt number.
package typealias OpenLanes = [Int: Lane]

extension OpenLanes {
    /// Returns the lane as it is now, and lets go of one that is over. An attempt that began unheard has no lane.
    mutating func apply(
        _ change: OperationEvent.Change, to stage: Stage, of attempt: RowAttempt, at time: Seconds
    ) -> Lane? {
        if change == .enqueued, self[attempt.number] == nil {
            self[attempt.number] = Lane(attempt: attempt, begun: time, isAhead: attempt.beganAhead)
        }
        self[attempt.number]?.apply(change, to: stage, at: time)
        guard let lane = self[attempt.number] else { return nil }
        if lane.isOver { removeValue(forKey: attempt.number) }
        return lane
    }
}
