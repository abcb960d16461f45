import Platform
import Support

/// Questions about a file in the folder. It is read in pieces, and one that cannot be read holds nothing.
struct FileInFolder {
    private static let bytesPerRead: Int = 262_144

    let path: String

    func stamp() throws -> Fingerprint {
        Fingerprint(of: [try FileStamp(path: path).text])
    }

    func holds(_ bytes: [UInt8]) -> Bool {
        guard let (file, status) = try? Files.openRegular(path), status.size == bytes.count else { return false }
        var rest = bytes[...]
        while let piece = try? file.read(upTo: Self.bytesPerRead), !piece.isEmpty {
            guard rest.prefix(piece.count) == piece[...] else { return false }
            rest = rest.dropFirst(piece.count)
        }
        return rest.isEmpty
    }

    func hasContent(_ content: Fingerprint, checkpoint: Checkpoint) throws -> Bool {
        guard let file = try? Files.openRegular(path).file else { return false }
        let checksum = Checksum()
        while let piece = try? file.read(upTo: Self.bytesPerRead), !piece.isEmpty {
            try checkpoint()
            checksum.add(piece)
        }
        return Fingerprint(of: checksum) == content
    }
}
