import Support

extension OperationEvent {
    /// Nil for an event that is not worth a line. `lanes` is the state before it, by attempt number.
    func inPlainWords(given lanes: [Int: Lane]) -> String? {
        switch kind {
        case .note(let text): return text
        case .skipped(let row): return "row \(Format.count(row + 1)) flew past: nothing was started"
        case .returned(let attempt): return "\(attempt.subject) is back in view"
        case .leftView(let attempt, let consequence):
            return lanes[attempt.number].map {
                "\(attempt.subject) left the view: \(Self.words(for: consequence, in: $0))"
            }
        case .operation(let attempt, let stage, .ended(let outcome)):
            guard let lane = lanes[attempt.number], let started = lane.spans[stage]?.started else { return nil }
            let unseen = lane.leftView == nil ? "" : ", out of view"
            switch outcome {
            case .failed(let reason): return "\(attempt.subject): \(stage) failed: \(reason)"
            case .cancelled: return nil
            case .finished where stage == .filter:
                return "\(attempt.subject) filtered in \(Format.duration(time - started))\(unseen)"
            case .finished: return "\(attempt.subject) downloaded \(Format.bytes(lane.progress.received))\(unseen)"
            }
        case .operation: return nil
        }
    }

    private static func words(for consequence: Consequence, in lane: Lane) -> String {
        let stage: Stage = lane.spans[.download].map { $0.ended == nil } == true ? .download : .filter
        guard lane.spans[stage]?.isRunning == true else {
            return consequence == .none ? "\(stage) stays in the queue" : "\(stage) cancelled before it started"
        }
        let point =
            stage == .filter
            ? "" : " at " + (lane.progress.fraction.map(Format.percent) ?? Format.bytes(lane.progress.held))
        switch consequence {
        case .none: return "\(stage) goes on\(point)"
        case .flagged: return "flag set\(point), \(stage) goes on"
        case .cancelled: return "\(stage) cancelled\(point)"
        }
    }
}

extension Attempt {
    package var subject: String { "row \(Format.count(row + 1))" }
}
