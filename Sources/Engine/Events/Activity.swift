import Support

/// What the event stream adds up to, for the screen: the attempts under way, the latest that ended, and running totals.
package struct Activity: Sendable {
    package struct Cost: Equatable, Sendable {
        package var bytes: Int = 0
        package var filterTime: Seconds = 0

        fileprivate mutating func add(_ lane: Lane) {
            bytes += lane.progress.received
            filterTime += lane.spans[.filter]?.runningTime ?? 0
        }
    }

    /// More than the tallest terminal can show.
    private static let historyLength: Int = 128

    package private(set) var open: OpenLanes = [:]
    package private(set) var history: [Lane] = []
    /// The latest events, in plain words.
    package private(set) var remarks: [String] = []
    package private(set) var cancelledCount: Int = 0
    package private(set) var skippedCount: Int = 0
    package private(set) var hungUpCount: Int = 0
    private var bytesOfAttempts: Int = 0
    /// Those that were on their way when their attempt was over.
    package var landedByteCount: Int = 0
    /// The cost of attempts that finished with their row in view.
    package private(set) var seen: Cost = Cost()
    /// The cost of those that finished ahead of the view.
    package private(set) var ahead: Cost = Cost()
    /// The cost of all the others.
    package private(set) var unseen: Cost = Cost()

    package init() {}

    package var bytesReceived: Int { bytesOfAttempts + landedByteCount }

    /// Those of `unseen`, and what has arrived so far for rows that have left the view.
    package var bytesNeverSeen: Int {
        let gone = open.values.filter { $0.leftView != nil }
        return unseen.bytes + gone.reduce(0) { $0 + $1.progress.received }
    }

    /// The latest that ended, and all that have not.
    package var lanes: [Lane] { history + open.values }

    /// The oldest first.
    package var runningLanes: [Lane] {
        open.values.filter(\.isRunning).sorted { $0.attempt.number < $1.attempt.number }
    }

    package func running(_ stage: Stage) -> Int {
        open.values.count { $0.isRunning(stage) }
    }

    package func waiting(_ stage: Stage) -> Int {
        open.values.count { $0.isWaiting(stage) }
    }

    package mutating func record(_ event: OperationEvent) {
        if let remark = event.inPlainWords(given: open) {
            remarks.append(remark)
            if remarks.count > Self.historyLength { remarks.removeFirst() }
        }
        switch event.kind {
        case .operation(let attempt, let stage, let change):
            let receivedBefore = open[attempt.number]?.progress.received ?? 0
            guard let lane = open.apply(change, to: stage, of: attempt, at: event.time) else { return }
            bytesOfAttempts += lane.progress.received - receivedBefore
            if stage == .download, change == .ended(.cancelled), lane.wasHungUp { hungUpCount += 1 }
            if lane.isOver { close(lane) }
        case .leftView(let attempt, let consequence):
            open[attempt.number]?.leftView = event.time
            open[attempt.number]?.isFlagged = consequence == .flagged
            if consequence != .goesOn { cancelledCount += 1 }
        case .returned(let attempt):
            open[attempt.number]?.leftView = nil
            open[attempt.number]?.isAhead = false
        case .droppedAhead: cancelledCount += 1
        case .skipped: skippedCount += 1
        case .note: break
        }
    }

    private mutating func close(_ lane: Lane) {
        history.append(lane)
        if history.count > Self.historyLength { history.removeFirst() }
        // An attempt has no download when its bytes were here already.
        let downloadOutcome = lane.spans[.download]?.outcome ?? .finished
        if lane.isInView, downloadOutcome == .finished {
            seen.add(lane)
        } else if lane.isAhead, lane.outcome == .finished {
            ahead.add(lane)
        } else {
            unseen.add(lane)
        }
    }
}
