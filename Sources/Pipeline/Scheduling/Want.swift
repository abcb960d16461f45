import Graphics
import Operations
import PhotoLists

/// What work is filed under: the row's index in the whole list, never its place on screen.
package struct WorkKey: Hashable, Sendable {
    package enum Purpose: Sendable { case thumbnail, preview }

    package let row: RowIndex
    package let purpose: Purpose

    package init(row: RowIndex, purpose: Purpose = .thumbnail) {
        self.row = row
        self.purpose = purpose
    }
}

/// A picture that the screen has room for now.
package struct Want: Equatable, Sendable {
    package let key: WorkKey
    package let location: Location
    package let look: Look

    package init(key: WorkKey, location: Location, look: Look) {
        self.key = key
        self.location = location
        self.look = look
    }
}

/// How far a row has got. Cancelling is not failing: it leaves the state as it was.
package enum RowState: Equatable, Sendable {
    case new
    case downloaded
    case filtered(Look)
    case failed(String)
}
