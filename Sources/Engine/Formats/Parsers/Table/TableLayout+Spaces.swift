import Platform
import Support

/// Training sets write a path and its label with only a space between.
extension TableLayout {
    /// Fewer lines than this with a label are names that happen to have a space.
    private static let leastShareLabelled: Double = 0.8
    /// In hexadecimal digits, as MD5 has.
    private static let shortestChecksum: Int = 32

    /// Nil unless the lines are paths with labels. A web address needs no table: its end is plain to see.
    static func withSpaces(_ bytes: RawBytes, isAtEnd: Bool, place: ListPlace) -> TableLayout? {
        guard bytes.find(" ") != nil else { return nil }
        func layout(_ splitting: TableScanner.Splitting, isLabelled: (TextRow) -> Bool) -> TableLayout? {
            let scanner = TableScanner(delimiter: UInt8(ascii: " "), splitting: splitting)
            let layout = TableLayout(bytes, scanner: scanner, isAtEnd: isAtEnd)
            let labelled = layout.rows.count { row in
                let line = bytes.part(row.range).trimmed
                guard row.filledCount == 2, line.find(text: "://") == nil else { return false }
                return isLabelled(row) && !place.hasFile(line.text)
            }
            return share(labelled, of: layout.rows.count) >= leastShareLabelled ? layout : nil
        }

        if let layout = layout(.afterPath, isLabelled: { isPathAndLabel($0, place: place) }) { return layout }
        guard let keyed = layout(.afterFirstWord, isLabelled: { $0.cells[1].isNamedLikePicture }) else { return nil }
        if keyed.isNumberedInOrder { return keyed }
        // `1 a.jpg` could be a file's name, so only the file itself can tell.
        return layout(.afterFirstWord) { row in
            isChecksumAndPath(bytes.part(row.range).trimmed) || place.hasFile(row.cells[1])
        }
    }

    /// As in `1 birds/a.jpg`, `2 birds/b.jpg`. Folders that are numbered have names that differ.
    private var isNumberedInOrder: Bool {
        let numbers = rows.compactMap { UInt32($0.cells[0]) }.map(Int.init)
        guard numbers.count == rows.count, zip(numbers, numbers.dropFirst()).allSatisfy({ $0 + 1 == $1 }) else {
            return false
        }
        let folders = rows.compactMap { $0.cell(at: 1)?.split(separator: "/").dropLast().first }
        return folders.count == rows.count && Set(folders).count < folders.count
    }

    /// As md5sum and its kin write them.
    private static func isChecksumAndPath(_ line: RawBytes) -> Bool {
        let digitCount = line.prefix { Character($0.scalar).isHexDigit }.count
        return digitCount >= shortestChecksum && line.has("  ", at: digitCount)
    }

    /// Whether `a.jpg b.png` is two pictures, such as one and its mask, and not a name like `a.jpg copy.jpg`.
    private static func isPair(_ path: String, _ other: String, place: ListPlace) -> Bool {
        if place.hasFile(other) { return true }
        guard !other.contains(" ") else { return false }
        if path.contains("/"), other.contains("/") { return true }
        let stem = Files.name(of: path).prefix { $0 != "." }
        let otherName = Files.name(of: other)
        return otherName.hasPrefix(stem) && otherName.dropFirst(stem.count).first?.isLetter != true
    }

    private static func isPathAndLabel(_ row: TextRow, place: ListPlace) -> Bool {
        let path = row.cells[0]
        guard path.withoutIndex.isNamedLikePicture else { return false }
        let endsLikePicture = row.cells[1].isNamedLikePicture
        if endsLikePicture, !place.hasFile(path), !isPair(path, row.cells[1], place: place) { return false }
        guard path.contains(" ") else { return true }
        // A sentence or a line of a log may mention a picture too.
        let isNumbers = row.cells[1].split(separator: " ").allSatisfy { Double($0) != nil }
        return (isNumbers && !path.contains(" /")) || place.hasFile(path)
    }
}
