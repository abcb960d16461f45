import Catalog
import Imaging
import Platform
import Support

/// One row on its way into a folder.
struct SaveTarget: Sendable {
    /// Leaves room for a row number and an ending within the 255 bytes that file systems allow.
    private static let longestStem: Int = 200

    let index: RowIndex
    let row: Row
    let id: String
    /// Whether an earlier row has the same name.
    let isRepeat: Bool

    /// The row's name as a file's: never a path, hidden, an option to a command, or too long.
    static func stem(of row: Row) -> String {
        let name = (PictureFormat.stem(ofName: row.name) ?? row.name).harmless
        var stem = ""
        for scalar in name.unicodeScalars.drop(while: { " .-/\\".unicodeScalars.contains($0) }) {
            guard stem.utf8.count + scalar.utf8.count <= longestStem else { break }
            stem.unicodeScalars.append(scalar == "/" || scalar == "\\" ? "_" : scalar)
        }
        return stem.trimmed.isEmpty ? "picture" : stem.trimmed
    }

    /// Returns the name that the file got.
    func write(_ bytes: [UInt8], as format: PictureFormat, in folder: String, manifest: Manifest) throws -> String {
        let (draft, stem) = (try DraftFile(in: folder, holding: bytes), Self.stem(of: row))
        var tries = isRepeat ? 1 : 0
        while true {
            let name =
                stem + (tries > 0 ? "-\(index + 1)" : "") + (tries > 1 ? "-\(tries)" : "") + "." + format.fileEnding
            tries += 1
            // The same bytes under the same name are from a run that was killed before it could note them.
            let path = Files.join(folder, name)
            guard manifest.claim(name),
                try draft.publish(as: name)
                    || ((try? FileStatus(path: path))?.size == bytes.count && (try? Files.read(path)) == bytes)
            else { continue }
            try manifest.record(.saved(file: name), id: id, address: row.address)
            return name
        }
    }
}
