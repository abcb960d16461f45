import Catalog
import Events
import Graphics

/// All that the screen shows of one row's work.
package struct RowStatus {
    package let state: RowState
    /// The current attempt, if there is one.
    package let lane: Lane?
    /// Only ever this row's, in the look that was asked for.
    package let picture: Rendition?

    package var isSettled: Bool { state != .new && state != .downloaded }
}

extension Pipeline {
    /// Whatever there is of a row's picture, in any look.
    package func anyPicture(of row: RowIndex) -> Rendition? {
        pictures[WorkKey(row: row)] ?? pictures[WorkKey(row: row, purpose: .preview)]
    }

    package func status(of want: Want) -> RowStatus {
        let state = scheduler.state(of: want)
        return RowStatus(
            state: state, lane: scheduler.attempt(for: want.key).flatMap { activity.open[$0.number] },
            picture: state == .filtered(want.options) ? pictures[want.key] : nil)
    }
}
