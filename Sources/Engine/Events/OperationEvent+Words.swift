import Bytes
import Support

extension DownloadProgress {
    /// Below this, a percentage would say that nothing has arrived.
    private static let smallestPercentage: Double = 0.01

    /// How far a download had got, to follow a verb: "at 46%".
    package var point: String {
        guard held > 0 else { return "before its first byte" }
        guard let fraction, fraction >= Self.smallestPercentage else { return "at \(Format.bytes(held))" }
        return "at \(Format.percent(fraction))"
    }
}

extension OperationEvent {
    /// Nil for an event that is not worth a line. `lanes` is the state before it.
    func inPlainWords(given lanes: OpenLanes) -> String? {
        switch kind {
        case .note(let text): return text
        case .skipped(let row): return "row \(Format.count(row + 1)) flew past: nothing was started"
        case .returned(let attempt):
            let wasAhead = lanes[attempt.number]?.isAhead ?? false
            return attempt.subject + (wasAhead ? " came into view: the work begun ahead goes on" : " is back in view")
        case .droppedAhead(let attempt, let reason):
            guard let lane = lanes[attempt.number] else { return nil }
            return "\(attempt.subject) \(Self.words(for: reason)): \(Self.words(for: .cancelled, in: lane))"
        case .leftView(let attempt, let consequence):
            guard let lane = lanes[attempt.number] else { return nil }
            return "\(attempt.subject) left the view: \(Self.words(for: consequence, in: lane))"
        case .operation(let attempt, let stage, .ended(let outcome)):
            guard let lane = lanes[attempt.number] else { return nil }
            return words(for: outcome, of: stage, in: lane)
        case .operation: return nil
        }
    }

    private func words(for outcome: Outcome, of stage: Stage, in lane: Lane) -> String? {
        guard let started = lane.spans[stage]?.started else { return nil }
        let subject = lane.attempt.subject
        let unseen = Self.whereabouts(of: lane)
        switch (outcome, stage) {
        case (.cancelled, _): return nil
        case (.finishedDespiteCancel, _): return "\(subject): \(stage) was cancelled, and ran to its end all the same"
        case (.failed(let reason), _): return "\(subject): \(stage) failed: \(reason)"
        case (.finished, .download): return "\(subject) downloaded \(Format.bytes(lane.progress.received))\(unseen)"
        case (.finished, .filter): return "\(subject) filtered in \(Format.duration(time - started))\(unseen)"
        }
    }

    private static func whereabouts(of lane: Lane) -> String {
        if lane.isAhead { return ", ahead of the view" }
        return lane.isInView ? "" : ", out of view"
    }

    private static func words(for reason: DropReason) -> String {
        switch reason {
        case .noLongerAhead: "is no longer ahead"
        case .fling: "was ahead of a fling"
        case .viewComesFirst: "gave way to the view"
        }
    }

    private static func words(for consequence: Consequence, in lane: Lane) -> String {
        let isAtDownload = lane.isWaiting(.download) || lane.isRunning(.download)
        let stage: Stage = isAtDownload ? .download : .filter
        guard lane.isRunning(stage) else {
            return consequence == .goesOn ? "\(stage) stays in the queue" : "\(stage) cancelled before it started"
        }
        let point = isAtDownload ? " " + lane.progress.point : ""
        switch consequence {
        case .goesOn where isAtDownload && lane.progress.held == 0: return "download goes on waiting for its first byte"
        case .goesOn: return "\(stage) goes on\(point)"
        case .flagged: return "flag set\(point), \(stage) goes on"
        case .cancelled: return "\(stage) cancelled\(point)"
        }
    }
}
