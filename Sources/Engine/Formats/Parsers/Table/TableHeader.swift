/// Tells a table's header from the titles above it, and from rows that only lack their address.
enum TableHeader {
    /// What a row of data says in place of an address. A header would not.
    private static let wordsForNothing: Set<String> = ["no", "none", "not", "null", "missing", "n", "na", "nan"]

    /// `above` are the lines before the first address. `addressColumn` is where that is, and nil if there is none.
    static func find(among above: ArraySlice<TextRow>, width: Int, addressColumn: Int?) -> TextRow? {
        let candidates = above.filter { !$0.isRule && couldBeHeader($0, width: width) }
        guard let addressColumn else { return find(inTableWithoutAddresses: candidates, width: width) }

        let overAddresses = candidates.last { FieldName($0.cell(at: addressColumn) ?? "").isOnlyAboutAddresses }
        if let overAddresses { return overAddresses }
        // A row of data may say "image" or "jpg" in some other column, but it has nothing in that of the addresses.
        let filled = candidates.filter { $0.cell(at: addressColumn)?.isEmpty == false }
        if let named = filled.last(where: \.namesAnAddress) ?? candidates.first(where: \.namesAnAddress) {
            return named
        }
        guard width > 1 else { return nil }
        // Otherwise a row is a header if it has a word, in any language, where the others have an address.
        return candidates.first { hasOnlyNames($0, addressColumn: addressColumn) }
    }

    /// Whether the text is what a list says where it has no address, such as "NO URL" or "n/a".
    static func saysNothing(_ text: String) -> Bool {
        let words = FieldName(text).words
        return words.isEmpty || words.contains(where: wordsForNothing.contains)
    }

    /// Every line is a candidate there, so only the first can be trusted.
    private static func find(inTableWithoutAddresses candidates: [TextRow], width: Int) -> TextRow? {
        guard width > 1 else { return candidates.first(where: \.namesAnAddress) }
        guard let first = candidates.first else { return nil }
        let isNumberedLikeNextRow = candidates.dropFirst().prefix(1).contains { next in
            first.cells[0].contains(where: \.isNumber) && first.cells[0].outline == next.cells[0].outline
        }
        if isNumberedLikeNextRow { return nil }
        return first.namesAnAddress || hasOnlyNames(first, addressColumn: first.cells[0].isEmpty ? 1 : 0) ? first : nil
    }

    private static func hasOnlyNames(_ row: TextRow, addressColumn: Int) -> Bool {
        let hasNumber = row.cells.contains { Double($0) != nil }
        return !hasNumber && !saysNothing(row.cell(at: addressColumn) ?? "")
    }

    private static func couldBeHeader(_ row: TextRow, width: Int) -> Bool {
        // Markdown draws a bar at each end of a line.
        let hasBorders = row.cells.count > 2 && row.cells[0].isEmpty && row.cells[row.cells.count - 1].isEmpty
        let isMostlyFilled = row.filledCount * 2 > (hasBorders ? width - 2 : width)
        // pandas gives its index column no name.
        let isIndexAndOneColumn = width == 2 && row.cells[0].isEmpty
        guard row.cells.count >= width, isMostlyFilled || isIndexAndOneColumn else { return false }
        guard row.cells[0].hasPrefix("# ") else { return true }
        // Some programs write the header as a comment.
        return width > 1 && row.namesAnAddress
    }
}
