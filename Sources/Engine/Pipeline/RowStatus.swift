import Events
import Graphics
import Support

/// How far a row has got. Cancelling is not failing: it leaves the row to be tried again.
package enum RowState: Sendable {
    case new
    case downloaded
    /// Only ever with this row's picture, rendered as was asked.
    case filtered(Rendition)
    case failed(Failure)
}

/// All that the screen shows of one row's work.
package struct RowStatus: Sendable {
    package let state: RowState
    /// The story of the current attempt, if there is one.
    package let lane: Lane?
    /// What has arrived of the picture, to be shown until the row is settled. It changes nothing about the state.
    package let partial: Rendition?

    package init(state: RowState, lane: Lane?, partial: Rendition? = nil) {
        self.state = state
        self.lane = lane
        self.partial = partial
    }

    package var picture: Rendition? {
        guard case .filtered(let picture) = state else { return nil }
        return picture
    }

    package var failure: Failure? {
        guard case .failed(let failure) = state else { return nil }
        return failure
    }

    package var isSettled: Bool {
        switch state {
        case .new, .downloaded: false
        case .filtered, .failed: true
        }
    }
}
