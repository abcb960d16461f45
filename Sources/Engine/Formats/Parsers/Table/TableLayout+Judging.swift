import Support

/// Whether a delimiter makes a table, or only cuts lines that happen to have it.
extension TableLayout {
    /// Fewer rows than this with a delimiter in them are lines that happen to have one.
    private static let leastShareDelimited: Double = 0.8
    /// A table with no header has only its even rows to show that it is one.
    private static let leastRegularity: Double = 0.6
    /// A header is seldom short by more cells than an address has numbers in one setting.
    static let mostUnclearDelimiters: Int = 4

    /// This layout, or one with its delimiter that cuts no addresses, if that is a table.
    func judged(_ bytes: RawBytes, isAtEnd: Bool, place: ListPlace) -> Guess {
        guard isMostlyDelimited else { return Guess() }
        if scanner.isTabSeparated || header?.namesAnAddress == true { return Guess(layout: self) }

        let underShortHeader = layoutUnderShortHeader(bytes, isAtEnd: isAtEnd)
        if underShortHeader?.header?.namesAnAddress == true { return Guess(layout: underShortHeader) }

        let lines = WholeLines(
            rows.map { bytes.part($0.range).trimmed }, delimiter: scanner.delimiter, sureOnly: hasHeader)
        let doubt = lines.isInDoubt ? doubt(havingKeptLinesWhole: lines.areAddresses) : nil
        if lines.areAddresses { return Guess(doubt: doubt) }
        if hasHeader { return Guess(layout: self) }
        if let underShortHeader { return Guess(layout: underShortHeader) }

        let careful = keepingAddresses(unclear: 0, bytes, isAtEnd: isAtEnd)
        let cutsAddresses = careful.rows.map(\.cells.count) != rows.map(\.cells.count)
        let layout = cutsAddresses ? careful : self
        guard layout.isTableWithoutHeader(bytes, place: place) else { return Guess() }
        let mayBeWhole = layout.endsInOneSetting || layout.mayCutFolderNames(in: bytes, place: place)
        return Guess(layout: layout, doubt: mayBeWhole ? self.doubt(havingKeptLinesWhole: false) : doubt)
    }

    /// As in `https://example.org/a.jpg,w_300`, with the same setting on each line.
    private var endsInOneSetting: Bool {
        guard Set(rows.map { $0.cell(at: 1) }).count == 1 else { return false }
        return rows.allSatisfy { ValueTraits($0.cells[0]).isWeb && AddressBreak.isNumericSetting($0.cell(at: 1) ?? "") }
    }

    /// As in `Paris, France/a.jpg`, unless a file shows that the last cell is a path of its own.
    private func mayCutFolderNames(in bytes: RawBytes, place: ListPlace) -> Bool {
        rows.allSatisfy { row in
            let line = bytes.part(row.range).trimmed.text
            return !row.hasQuotes && Self.couldBeOnePath(line, cells: row.cells)
                && !row.cells.contains(where: place.hasFile)
        }
    }

    /// A name has a space after its comma, and a program that writes a table puts none there.
    private static func couldBeOnePath(_ line: String, cells: [String]) -> Bool {
        guard line.isNamedLikePicture, !line.contains("://"), !cells[0].isNamedLikePicture else { return false }
        let startsAnotherPath = cells.dropFirst().contains { $0.hasPrefix("/") || $0.hasPrefix("./") }
        return !startsAnotherPath && line == cells.joined(separator: ", ")
    }

    /// What passed for a title or a row may be a header, with fewer cells than the cut addresses made.
    private func layoutUnderShortHeader(_ bytes: RawBytes, isAtEnd: Bool) -> TableLayout? {
        let startsWithShortRow = rows.prefix(1).contains { !$0.hasAddress && $0.cells.count < columns.count }
        guard !hasHeader, startsWithShortRow else { return nil }
        for unclear in 0...Self.mostUnclearDelimiters {
            let layout = keepingAddresses(unclear: unclear, bytes, isAtEnd: isAtEnd)
            if layout.columns.count > 1, layout.hasHeader { return layout }
        }
        return nil
    }

    private func keepingAddresses(unclear: Int, _ bytes: RawBytes, isAtEnd: Bool) -> TableLayout {
        let careful = TableScanner(delimiter: scanner.delimiter, splitting: .keepingAddresses(unclear: unclear))
        return TableLayout(bytes, scanner: careful, isAtEnd: isAtEnd)
    }

    private func doubt(havingKeptLinesWhole: Bool) -> String {
        let question = "it is unclear whether \"\(scanner.delimiter.scalar)\" ends the addresses"
        if havingKeptLinesWhole { return "\(question), and lines are kept whole; a header line would split them" }
        return "\(question), and lines are split there; --list-format text keeps them whole"
    }

    var isMostlyDelimited: Bool {
        let shareDelimited = share(rows.count { $0.cells.count > 1 }, of: rows.count)
        return columns.count > 1 && (rows.isEmpty || shareDelimited >= Self.leastShareDelimited)
    }

    private func isTableWithoutHeader(_ bytes: RawBytes, place: ListPlace) -> Bool {
        guard isMostlyDelimited else { return false }
        let rightlySplit = rows.count { Self.isRightlySplit($0, in: bytes, place: place) }
        return regularity >= Self.leastRegularity && rightlySplit * 2 > rows.count
    }

    /// Addresses and file names have commas too.
    private static func isRightlySplit(_ row: TextRow, in bytes: RawBytes, place: ListPlace) -> Bool {
        let line = bytes.part(row.range).trimmed.text
        guard row.hasAddress, !place.hasFile(line) else { return false }
        return row.hasQuotes || !isOneAddress(line, cells: row.cells)
    }

    /// Such as `https://example.org/Smith, John.jpg` and `/photos/Paris, France/a.jpg`.
    private static func isOneAddress(_ line: String, cells: [String]) -> Bool {
        if line.hasPrefix("data:") { return true }
        let startsLikePath = line.hasPrefix("/") || line.hasPrefix("./")
        if startsLikePath, couldBeOnePath(line, cells: cells) { return true }
        let first = ValueTraits(cells[0])
        let hasSecondAddress = cells.dropFirst().contains { ValueTraits($0).isWeb }
        return first.isWeb && !first.isPicture && !hasSecondAddress && ValueTraits(line).isPicture
    }
}
