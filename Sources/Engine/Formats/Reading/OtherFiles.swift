import Support

/// Files that people take for lists.
enum OtherFiles {
    private struct Kind {
        let signature: [UInt8]
        var offset: Int = 0
        let advice: String
    }

    private static let kinds: [Kind] = [
        Kind(
            signature: Array("PK\u{3}\u{4}".utf8),
            advice: "a zip archive or a spreadsheet; unpack it, or save it as CSV"),
        Kind(signature: [0xD0, 0xCF, 0x11, 0xE0], advice: "an old Excel or Word file; save it as CSV"),
        Kind(signature: Array("PAR1".utf8), advice: "Parquet; convert it to CSV or JSON Lines"),
        Kind(signature: Array("SQLite format".utf8), advice: "a database; export it as CSV"),
        // The level of packing comes between "BZh" and this.
        Kind(signature: Array("1AY&SY".utf8), offset: 4, advice: "packed with bzip2; pipe it through bzcat"),
        Kind(signature: [0xFD] + "7zXZ".utf8, advice: "packed with xz; pipe it through xzcat"),
        Kind(signature: [0x28, 0xB5, 0x2F, 0xFD], advice: "packed with zstd; pipe it through zstdcat"),
        Kind(signature: Array("ustar\0".utf8), offset: 257, advice: "a tar archive; unpack it"),
        Kind(signature: Array("ustar  \0".utf8), offset: 257, advice: "a tar archive; unpack it"),
        Kind(signature: Array("{\\rtf".utf8), advice: "rich text (RTF); save it as plain text"),
        Kind(
            signature: Array("version https://git-lfs".utf8),
            advice: "a Git LFS pointer; fetch the file itself with git lfs pull"),
    ]

    /// Throws if a file that starts like this is one of them.
    static func refuse(_ start: RawBytes) throws {
        for kind in kinds where start.dropFirst(kind.offset).starts(with: kind.signature) {
            throw Failure("not a list but \(kind.advice)")
        }
    }
}
