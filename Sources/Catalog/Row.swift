/// A row's place in the whole list, from 0. Users see it from 1.
package typealias RowIndex = Int

package struct Row: Equatable, Sendable {
    package var name: String
    /// The address as the list wrote it.
    package let entry: String
    /// An address that means the same outside the list.
    package let address: String
    package let picture: PictureRef
    /// The small version if the list has one, or else the picture itself.
    package let thumbnail: PictureRef
    /// Where the address is only a place in a file, as a Parquet row's is: which contents that file had.
    package var edition: String?

    package init(name: String, entry: String, address: String, picture: PictureRef, thumbnail: PictureRef) {
        self.name = name
        self.entry = entry
        self.address = address
        self.picture = picture
        self.thumbnail = thumbnail
    }
}
