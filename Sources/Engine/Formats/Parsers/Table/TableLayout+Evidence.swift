import Support

/// Code, logs and prose have delimiters too. This is what shows that a table is really one.
extension TableLayout {
    /// A last line of totals does not make a table irregular.
    private static let leastShareRegular: Double = 0.9
    /// In characters. A longer cell is part of a sentence.
    private static let longestColumnName: Int = 60
    /// Low, since a column of addresses often has "none" and the like in it.
    private static let leastShareOfAddresses: Double = 0.3

    /// Whether it is a table whatever its lines look like.
    func isBeyondDoubt(at place: ListPlace) -> Bool {
        guard columns.count > 1 else { return false }
        let isRegular = isRegular
        let withPlainAddress = rows.count { row in
            // `"a.jpg",` is a line of code.
            guard row.filledCount > 1 || (isRegular && !row.hasQuotes) else { return false }
            return row.cells.contains { cell in
                if Self.isBare(cell), place.isSureAddress(cell) { return true }
                return isRegular && Self.isPath(cell)
            }
        }
        if withPlainAddress * 2 > rows.count { return true }
        guard let header, header.filledCount > 1, header.cells.allSatisfy(Self.couldNameAColumn) else { return false }
        if header.namesAnAddress { return true }
        let startsWithDigit = header.cells[0].prefix(1).contains(where: \.isNumber)
        return isRegular && !startsWithDigit
    }

    var isRegular: Bool { regularity >= Self.leastShareRegular }

    func holdsAddresses(at place: ListPlace) -> Bool {
        let withAddress = rows.count { row in row.cells.contains { place.isSureAddress($0) || Self.isPath($0) } }
        return share(withAddress, of: rows.count) >= Self.leastShareOfAddresses
    }

    /// Of a file that may be elsewhere, and may have spaces in its name or no ending.
    private static func isPath(_ cell: String) -> Bool {
        let isPartOfText = cell.contains(" /") || cell.contains("//") || cell.contains { "\"'`=:*".contains($0) }
        guard !isPartOfText, cell.count > 1 else { return false }
        return ValueTraits(cell).isAddress
    }

    private static func isBare(_ cell: String) -> Bool {
        let isOneWord = !cell.utf8.contains { $0.isSpace || $0.is("\"") || $0.is("`") }
        let isEnclosed = cell.hasPrefix("'") || cell.contains("](") || EmbeddedAddress(in: cell) != nil
        return isOneWord && !isEnclosed
    }

    private static func couldNameAColumn(_ cell: String) -> Bool {
        let isCode = cell.contains { "{};=\"".contains($0) }
        let endsSentence = cell.contains(" ") && cell.suffix(1).contains { ".!:".contains($0) }
        return cell.count <= longestColumnName && !isCode && !endsSentence
    }
}
