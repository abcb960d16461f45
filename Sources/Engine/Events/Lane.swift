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
        package var runningTime: Seconds { ended.flatMap { end in started.map { end - $0 } } ?? 0 }
    }

    package let attempt: Attempt
    package let begun: Seconds
    package var spans: [Stage: Span] = [:]
    package var progress: DownloadProgress = DownloadProgress()
    package var leftView: Seconds?

    /// Nil while one of its operations has yet to end.
    package var outcome: Outcome? {
        let outcomes = Stage.allCases.compactMap { spans[$0] }.map(\.outcome)
        if outcomes.contains(nil) { return nil }
        return outcomes.first { $0 != .finished } ?? .finished
    }

    package var isRunning: Bool { spans.values.contains(where: \.isRunning) }
    package var ended: Seconds? { outcome == nil ? nil : spans.values.compactMap(\.ended).max() }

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
