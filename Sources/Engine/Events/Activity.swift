import Support

/// What the event stream adds up to: the attempts under way, the latest that ended, and running totals.
package struct Activity: Sendable {
    package struct Cost: Equatable, Sendable {
        package var bytes: Int = 0
        package var filterTime: Seconds = 0
    }

    package struct Remark: Sendable {
        package let time: Seconds
        package let text: String
    }

    /// More than the tallest terminal can show.
    private static let historyLength: Int = 128

    /// By attempt number.
    package private(set) var open: [Int: Lane] = [:]
    package private(set) var history: [Lane] = []
    package private(set) var remarks: [Remark] = []
    package private(set) var cancelledCount: Int = 0
    package private(set) var skippedCount: Int = 0
    package private(set) var bytesReceived: Int = 0
    /// Spent on attempts that finished with their row in view, and on all the others.
    package private(set) var seen: Cost = Cost()
    package private(set) var unseen: Cost = Cost()

    package init() {}

    /// The latest that ended, and all that have not.
    package var lanes: [Lane] { history + open.values }

    package func running(_ stage: Stage) -> Int {
        open.values.count { $0.spans[stage]?.isRunning == true }
    }

    package func waiting(_ stage: Stage) -> Int {
        open.values.count { $0.spans[stage]?.isWaiting == true }
    }

    package mutating func record(_ event: OperationEvent) {
        if let text = event.inPlainWords(given: open) {
            remarks.append(Remark(time: event.time, text: text))
            if remarks.count > Self.historyLength { remarks.removeFirst() }
        }
        switch event.kind {
        case .operation(let attempt, let stage, let change):
            guard
                var lane = open[attempt.number]
                    ?? (change == .enqueued ? Lane(attempt: attempt, begun: event.time) : nil)
            else { return }
            bytesReceived -= lane.progress.received
            lane.apply(change, to: stage, at: event.time)
            bytesReceived += lane.progress.received
            open[attempt.number] = lane
            if lane.outcome != nil { close(lane) }
        case .leftView(let attempt, let consequence):
            open[attempt.number]?.leftView = event.time
            if consequence != .none { cancelledCount += 1 }
        case .returned(let attempt): open[attempt.number]?.leftView = nil
        case .skipped: skippedCount += 1
        case .note: break
        }
    }

    private mutating func close(_ lane: Lane) {
        open[lane.attempt.number] = nil
        history.append(lane)
        if history.count > Self.historyLength { history.removeFirst() }
        let account: WritableKeyPath<Activity, Cost> =
            lane.leftView == nil && lane.spans[.download]?.outcome ?? .finished == .finished ? \.seen : \.unseen
        self[keyPath: account].bytes += lane.progress.received
        self[keyPath: account].filterTime += lane.spans[.filter]?.runningTime ?? 0
    }
}
