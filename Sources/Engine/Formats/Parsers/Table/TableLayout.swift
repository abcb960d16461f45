import Catalog
import Support

/// How a table is laid out, judged by its first records with one delimiter.
struct TableLayout {
    /// Of titles, comments and the header together.
    private static let mostLinesAbove: Int = 20

    let scanner: TableScanner
    /// Numbers where there is no header.
    let columns: [String]
    let header: TextRow?
    /// Lines of title above the table.
    let titleCount: Int
    /// The offset of the first byte below the header and the titles.
    let dataStart: Int
    let rows: [TextRow]

    init(_ bytes: RawBytes, from start: Int = 0, scanner: TableScanner, isAtEnd: Bool) {
        self.scanner = scanner
        let limit = FieldChoice.sampleSize + Self.mostLinesAbove
        let lines = scanner.textRows(in: bytes, from: start, isAtEnd: isAtEnd, limit: limit).filter {
            $0.filledCount > 0
        }
        let uncommented = lines.filter { !$0.isComment && !$0.isRule }
        let withAddresses = uncommented.filter(\.hasAddress)
        let width = Self.commonestWidth(of: withAddresses.isEmpty ? uncommented : withAddresses)

        let above = lines.prefix(Self.mostLinesAbove).prefix { !$0.hasAddress }
        let header = TableHeader.find(among: above, width: width, addressColumn: withAddresses.first?.addressColumn)
        let titles = Self.titles(among: above, in: lines, header: header, width: width)
        let rule = lines.first { $0.isRule && $0.range.lowerBound == header?.range.upperBound }
        let lastAbove = rule ?? header ?? titles.last
        let dataStart = lastAbove?.range.upperBound ?? start

        columns = Self.columnNames(from: header, width: width)
        self.header = header
        titleCount = titles.count { !$0.isComment }
        self.dataStart = dataStart
        rows = uncommented.filter { $0.range.lowerBound >= dataStart }
    }

    var hasHeader: Bool { header != nil }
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

    private static func titles(among above: ArraySlice<TextRow>, in lines: [TextRow], header: TextRow?, width: Int)
        -> ArraySlice<TextRow>
    {
        if let header { return above.prefix { $0.range != header.range } }
        guard width > 1 else { return [] }
        // Spreadsheets pad a title to the table's width. The blank line below tells it from a row with no address.
        let lone = above.prefix { $0.filledCount == 1 }
        let isSetApart = zip(lone.suffix(1), lines.dropFirst(lone.count)).contains {
            $0.range.upperBound < $1.range.lowerBound
        }
        return isSetApart ? lone : lone.prefix { $0.cells.count != width }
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
