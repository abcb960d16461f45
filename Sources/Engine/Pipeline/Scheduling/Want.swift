import Catalog
import Graphics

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
    package let location: PictureRef
    package let options: RenderOptions

    package init(key: WorkKey, location: PictureRef, options: RenderOptions) {
        self.key = key
        self.location = location
        self.options = options
    }
}

/// How far a row has got. Cancelling is not failing: it leaves the state as it was.
package enum RowState: Equatable, Sendable {
    case new
    case downloaded
    case filtered(RenderOptions)
    case failed(String)
}
