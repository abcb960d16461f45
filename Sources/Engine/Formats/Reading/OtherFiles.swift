import Support

/// Files that people take for lists.
enum OtherFiles {
    private struct Kind {
        let signature: [UInt8]
        let advice: String
    }

    private static let kinds: [Kind] = [
        Kind(
            signature: [0xD0, 0xCF, 0x11, 0xE0],
            advice: "an old Excel or Word file, or an encrypted workbook; save it as CSV"),
        Kind(signature: Array("ARROW1\0".utf8), advice: "Arrow; save it as Parquet"),
        Kind(signature: Array("SQLite format".utf8), advice: "a database; export it as CSV"),
        Kind(signature: Array("{\\rtf".utf8), advice: "rich text (RTF); save it as plain text"),
        Kind(
            signature: Array("version https://git-lfs".utf8),
            advice: "a Git LFS pointer; fetch the file itself with git lfs pull"),
    ]

    /// Throws if a file that starts like this is one of them.
    static func refuse(_ start: RawBytes) throws {
        for kind in kinds where start.starts(with: kind.signature) {
            throw Failure("not a list but \(kind.advice)")
        }
    }
}
