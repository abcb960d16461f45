import Support

/// Training sets write a path and its label with only a space between.
extension TableLayout {
    /// Fewer lines than this with a label are names that happen to have a space.
    private static let leastShareLabelled: Double = 0.8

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
        // `1 a.jpg` could be a file's name, so only the file itself can tell.
        return layout(.afterFirstWord) { $0.cells[1].isNamedLikePicture && place.hasFile($0.cells[1]) }
    }

    private static func isPathAndLabel(_ row: TextRow, place: ListPlace) -> Bool {
        let path = row.cells[0]
        guard path.withoutIndex.isNamedLikePicture else { return false }
        guard path.contains(" ") else { return true }
        // A sentence or a line of a log may mention a picture too.
        let isNumbers = row.cells[1].split(separator: " ").allSatisfy { Double($0) != nil }
        return (isNumbers && !path.contains(" /")) || place.hasFile(path)
    }
}
