import Catalog
import Support

/// How a table is laid out, judged by its first records with one delimiter.
struct TableLayout {
    /// Of titles, comments and the header together.
    private static let mostLinesAbove: Int = 20
    /// What a row of data says in place of an address. A header would not.
    private static let wordsForNothing: Set<String> = ["no", "none", "not", "null", "missing", "n", "na", "nan"]

    let scanner: TableScanner
    /// Numbers where there is no header.
    let columns: [String]
    let hasHeader: Bool
    /// Lines of title above the table.
    let titleCount: Int
    /// The offset of the first byte below the header and the titles.
    let dataStart: Int
    let rows: [TextRow]

    init(_ bytes: RawBytes, from start: Int = 0, delimiter: UInt8, isAtEnd: Bool) {
        scanner = TableScanner(delimiter: delimiter)
        let limit = FieldChoice.sampleSize + Self.mostLinesAbove
        let lines = scanner.textRows(in: bytes, from: start, isAtEnd: isAtEnd, limit: limit).filter {
            $0.filledCount > 0
        }
        let uncommented = lines.filter { !$0.isComment }
        let withAddresses = uncommented.filter(\.hasAddress)
        let width = Self.commonestWidth(of: withAddresses.isEmpty ? uncommented : withAddresses)

        let above = lines.prefix(Self.mostLinesAbove).prefix { !$0.hasAddress }
        let header = Self.header(among: above, width: width, addressColumn: withAddresses.first?.addressColumn ?? 0)
        let titles = Self.titles(among: above, header: header, width: width)
        let lastAbove = header ?? titles.last
        let dataStart = lastAbove?.range.upperBound ?? start

        columns = Self.columnNames(from: header, width: width)
        hasHeader = header != nil
        titleCount = titles.count { !$0.isComment }
        self.dataStart = dataStart
        rows = uncommented.filter { $0.range.lowerBound >= dataStart }
    }

    var records: [[Field]] { rows.map { $0.fields(named: columns) } }

    /// `name<TAB>address`, as `inview list` prints it.
    var isNameAndAddress: Bool {
        guard scanner.isTabSeparated, !hasHeader, columns.count == 2 else { return false }
        let left = traits(ofColumn: 0)
        let right = traits(ofColumn: 1)
        if right.contains(where: \.isWeb) { return true }
        if left.contains(where: \.isWeb) { return false }
        // A name is often a file's name, so both may look like addresses.
        return right.count(where: \.isAddress) > left.count(where: \.isAddress) / 2
    }

    private func traits(ofColumn column: Int) -> [ValueTraits] {
        rows.compactMap { $0.cell(at: column) }.map(ValueTraits.init)
    }

    /// Of two that are as common, the wider.
    private static func commonestWidth(of rows: [TextRow]) -> Int {
        let rowsByWidth = Dictionary(grouping: rows, by: \.cells.count)
        let mostRows = rowsByWidth.values.map(\.count).max()
        let commonest = rowsByWidth.filter { $0.value.count == mostRows }
        return commonest.keys.max() ?? 1
    }

    private static func header(among above: ArraySlice<TextRow>, width: Int, addressColumn: Int) -> TextRow? {
        let candidates = above.filter { couldBeHeader($0, width: width) }
        if let named = candidates.last(where: namesAnAddress) { return named }
        guard width > 1 else { return nil }
        // Otherwise a row is a header if it has a word, in any language, where the others have an address.
        return candidates.first { row in
            let words = FieldName(row.cell(at: addressColumn) ?? "").words
            let saysNothing = words.isEmpty || words.contains(where: wordsForNothing.contains)
            let hasNumber = row.cells.contains { Double($0) != nil }
            return !saysNothing && !hasNumber
        }
    }

    private static func couldBeHeader(_ row: TextRow, width: Int) -> Bool {
        let isMostlyFilled = row.filledCount * 2 > width
        // pandas gives its index column no name.
        let isIndexAndOneColumn = width == 2 && row.cells[0].isEmpty
        guard row.cells.count >= width, isMostlyFilled || isIndexAndOneColumn else { return false }
        guard row.cells[0].hasPrefix("# ") else { return true }
        // Some programs write the header as a comment.
        return width > 1 && namesAnAddress(row)
    }

    private static func namesAnAddress(_ row: TextRow) -> Bool {
        row.cells.contains { FieldName($0).isOnlyAboutAddresses }
    }

    private static func titles(among above: ArraySlice<TextRow>, header: TextRow?, width: Int) -> ArraySlice<TextRow> {
        if let header { return above.prefix { $0.range != header.range } }
        guard width > 1 else { return [] }
        return above.prefix { $0.filledCount == 1 && $0.cells.count != width }
    }

    /// A column whose name is missing or taken is called by its number.
    private static func columnNames(from header: TextRow?, width: Int) -> [String] {
        let written = header?.cells ?? []
        var names: [String] = []
        var taken: Set<String> = []
        for column in 0..<max(width, written.count) {
            if let name = header?.cell(at: column), !name.isEmpty, !taken.contains(name) {
                names.append(name)
                taken.insert(name)
            } else {
                names.append("column \(column + 1)")
            }
        }
        return names
    }
}
