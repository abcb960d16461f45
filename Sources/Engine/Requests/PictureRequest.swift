import Catalog
import Graphics

/// What work is filed under: the row's index in the whole list, never its place on screen.
package struct WorkKey: Hashable, Sendable {
    package enum Purpose: Sendable {
        case thumbnail, preview
        /// The part of the preview that is zoomed into.
        case detail
    }

    package let row: RowIndex
    package let purpose: Purpose
    /// The field that holds the picture, for one that is not the row's own.
    package let field: String?

    package init(row: RowIndex, purpose: Purpose = .thumbnail, field: String? = nil) {
        self.row = row
        self.purpose = purpose
        self.field = field
    }

    /// The same picture, for another purpose.
    package func with(_ other: Purpose) -> WorkKey { WorkKey(row: row, purpose: other, field: field) }
}

/// A picture that the screen has room for now.
package struct PictureRequest: Equatable, Sendable {
    package let key: WorkKey
    package let picture: PictureRef
    /// Tried first. It is the picture itself where the list has no small version.
    package let smallVersion: PictureRef
    package let options: RenderOptions

    package init(key: WorkKey, picture: PictureRef, smallVersion: PictureRef? = nil, options: RenderOptions) {
        self.key = key
        self.picture = picture
        self.smallVersion = smallVersion ?? picture
        self.options = options
    }
}
