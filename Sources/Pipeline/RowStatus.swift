import Graphics
import Operations

/// All that the screen shows of one row's work.
package struct RowStatus {
    package let state: RowState
    /// The current attempt, if there is one.
    package let lane: Lane?
    /// Only ever this row's, in the look that was asked for.
    package let picture: Rendition?

    package var isSettled: Bool { state != .new && state != .downloaded }
}

/// One operation's four flags, read from the operation itself.
package struct OperationFlags {
    package static let names: [String] = ["isReady", "isExecuting", "isFinished", "isCancelled"]

    package let stage: Stage
    /// In the order of `names`.
    package let values: [Bool]
    package let waitsFor: String

    init(_ stage: Stage, _ operation: AsyncOperation) {
        self.stage = stage
        values = [operation.isReady, operation.isExecuting, operation.hasEnded, operation.isCancelled]
        if operation.hasEnded {
            waitsFor = "nothing"
        } else if operation.isExecuting {
            waitsFor = stage == .download ? "its bytes" : "the CPU"
        } else {
            waitsFor = operation.isReady ? "a free slot" : "its download"
        }
    }
}

extension Pipeline {
    package func flags(of key: WorkKey) -> [OperationFlags] {
        guard let pair = pending.pairs[key] ?? spent[key] else { return [] }
        return [pair.download.map { OperationFlags(.download, $0) }, OperationFlags(.filter, pair.filter)].compactMap(
            \.self)
    }
    /// Whatever there is of a row's picture, in any look.
    package func anyPicture(of row: RowIndex) -> Rendition? {
        pictures[WorkKey(row: row)] ?? pictures[WorkKey(row: row, purpose: .preview)]
    }

    package func status(of want: Want) -> RowStatus {
        let state = scheduler.state(of: want)
        return RowStatus(
            state: state, lane: scheduler.attempt(for: want.key).flatMap { activity.open[$0.number] },
            picture: state == .filtered(want.look) ? pictures[want.key] : nil)
    }
}
