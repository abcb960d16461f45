import Catalog
import Imaging
import Platform
import Support

/// One row on its way into a folder.
struct SaveTarget: Sendable {
    /// Leaves room for a row number and an ending within the 255 bytes that file systems allow.
    private static let longestStem: Int = 200
    private static let slashes: Set<Unicode.Scalar> = ["/", "\\"]
    private static let badBeginnings: Set<Unicode.Scalar> = slashes.union([" ", ".", "-"])

    let index: RowIndex
    let row: Row
    /// What the manifest knows it by.
    let id: String
    /// Whether an earlier row has the same name.
    let isRepeat: Bool

    /// The row's name as a file's: never a path, hidden, an option to a command, or too long.
    static func stem(of row: Row) -> String {
        let name = (PictureFormat.stem(ofName: row.name) ?? row.name).harmless
        var stem = ""
        for scalar in name.unicodeScalars.drop(while: badBeginnings.contains) {
            guard stem.utf8.count + scalar.utf8.count <= longestStem else { break }
            stem.unicodeScalars.append(slashes.contains(scalar) ? "_" : scalar)
        }
        return stem.trimmed.isEmpty ? "picture" : stem.trimmed
    }

    /// Returns the name that the file got.
    func write(_ file: PictureFile, in folder: String, manifest: Manifest) throws -> String {
        let draft = try DraftFile(in: folder, holding: file.bytes)
        var clashes = isRepeat ? 1 : 0
        while true {
            let name = stem(afterClashes: clashes) + "." + file.format.fileEnding
            clashes += 1
            guard manifest.claim(name) else { continue }
            let wasPublished = try draft.publish(as: name)
            // The same bytes under the same name are from a run that was killed before it could note them.
            guard wasPublished || Self.file(at: Files.join(folder, name), holds: file.bytes) else { continue }
            try manifest.record(.saved(file: name), id: id, address: row.address)
            return name
        }
    }

    private func stem(afterClashes clashes: Int) -> String {
        let stem = Self.stem(of: row)
        switch clashes {
        case 0: return stem
        case 1: return "\(stem)-\(index + 1)"
        default: return "\(stem)-\(index + 1)-\(clashes)"
        }
    }

    private static func file(at path: String, holds bytes: [UInt8]) -> Bool {
        guard let status = try? FileStatus(path: path), status.size == bytes.count else { return false }
        return (try? Files.read(path)) == bytes
    }
}

/// Makes the targets of one save. Rows must come in the list's order, so that each run gives them the same ids and names.
struct SaveTargets {
    private let conversion: Conversion
    /// Hashes, since there may be millions.
    private var stems: Set<Int> = []
    private var occurrences: [Int: Int] = [:]

    init(conversion: Conversion) {
        self.conversion = conversion
    }

    mutating func next(for row: Row, at index: RowIndex) -> SaveTarget {
        let identity = [row.name, row.address, conversion.signature]
        let occurrence = occurrences[identity.hashValue, default: 0] + 1
        occurrences[identity.hashValue] = occurrence
        let isNewName = stems.insert(SaveTarget.stem(of: row).lowercased().hashValue).inserted
        return SaveTarget(index: index, row: row, id: Digest.of(identity + ["\(occurrence)"]), isRepeat: !isNewName)
    }
}
