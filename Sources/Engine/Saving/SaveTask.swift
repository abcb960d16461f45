import Support

/// What has to be done for one row.
struct SaveTask: Sendable {
    enum Kind: Sendable {
        case fetch
        /// Find out whether this file is still the row's picture.
        case recheck(SavedFile)
    }

    enum Outcome: Sendable {
        case stored(SaveFolder.Stored)
        /// The file that was rechecked is something else now.
        case replaced
    }

    /// The picture was good, and the folder would not take it.
    struct WriteFailure: Error, CustomStringConvertible {
        let cause: Failure

        var description: String { "cannot be written: \(cause)" }
    }

    /// Roughly what a task takes besides its row's texts.
    private static let overheadBytes: Int = 480

    let target: SaveTarget
    let kind: Kind

    var memoryCost: Int {
        let row = target.row
        var bytes = Self.overheadBytes + row.name.utf8.count + row.entry.utf8.count + row.address.utf8.count
        if case .inline(let thumbnail) = row.thumbnail, row.thumbnail != row.picture { bytes += thumbnail.utf8.count }
        return bytes
    }
}
