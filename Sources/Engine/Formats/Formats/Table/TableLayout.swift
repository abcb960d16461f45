import Catalog
import Platform
import Support

/// How a table is laid out, judged by its first records with one delimiter.
struct TableLayout {
    private static let absences: Set<String> = ["no", "none", "not", "null", "missing", "n", "na", "nan"]

    let scanner: TableScanner
    /// Numbers where there is no header.
    let columns: [String]
    let hasHeader: Bool
    /// Lines of title above the table.
    let titleCount: Int
    let dataStart: Int
    let rows: [TableScanner.TextRow]

    /// Nil if the text is no table.
    static func guess(_ bytes: RawBytes, isAtEnd: Bool, format: String?, place: ListPlace) -> TableLayout? {
        let firstLine = bytes.part(0..<(bytes.find("\n") ?? bytes.count))
        let declaration = firstLine.filter { !$0.is("\"") && !$0.is("\r") }.map(\.lowercased)
        if declaration.has("sep="), declaration.count >= 5 {
            return TableLayout(
                bytes, from: min(bytes.count, firstLine.count + 1), delimiter: declaration[4], isAtEnd: isAtEnd)
        }
        let delimiters = format == "tsv" ? "\t" : format == "csv" ? ",;" : "\t,;|"
        let layouts = delimiters.utf8.map { TableLayout(bytes, from: 0, delimiter: $0, isAtEnd: isAtEnd) }
        let tables = layouts.filter { $0.isTable(bytes, place: place) }.sorted { $0.merit > $1.merit }
        if format != nil { return tables.first ?? layouts.max { $0.columns.count < $1.columns.count } }
        // One column is a table only if it has a header or quotes to be rid of.
        let single = TableLayout(bytes, from: 0, delimiter: 0, isAtEnd: isAtEnd)
        return tables.first ?? (single.hasHeader || single.rows.contains(where: \.hasQuotes) ? single : nil)
    }

    private init(_ bytes: RawBytes, from start: Int, delimiter: UInt8, isAtEnd: Bool) {
        scanner = TableScanner(delimiter: delimiter)
        let all = scanner.rows(in: bytes, from: start, isAtEnd: isAtEnd, limit: FieldChoice.sampleSize + 20).filter {
            $0.filledCount > 0
        }
        let data = all.filter { !Self.isComment($0) }
        let counts = Dictionary(
            grouping: data.filter(Self.hasAddress).isEmpty ? data : data.filter(Self.hasAddress), by: \.cells.count)
        let width = counts.max { ($0.value.count, $0.key) < ($1.value.count, $1.key) }?.key ?? 1
        let above = all.prefix { !Self.hasAddress($0) }.prefix(20)
        let header = Self.header(among: above, width: width, firstData: data.first(where: Self.hasAddress))
        let titles =
            header.map { header in above.prefix { $0.range != header.range } }
            ?? above.prefix { width > 1 && $0.filledCount == 1 && $0.cells.count != width }
        hasHeader = header != nil
        titleCount = titles.count { !Self.isComment($0) }
        let dataStart = (header ?? titles.last)?.range.upperBound ?? start
        self.dataStart = dataStart
        rows = data.filter { $0.range.lowerBound >= dataStart }
        var taken: Set<String> = []
        columns = (0..<max(width, header?.cells.count ?? 0)).map { index in
            let name = header?.cells.dropFirst(index).first ?? ""
            return name.isEmpty || !taken.insert(name).inserted ? "column \(index + 1)" : name
        }
    }

    var records: [[Field]] { rows.map { zip(columns, $0.cells).map(Field.init) } }

    /// `name<TAB>address`, as `inview list` prints it.
    var isNameAndAddress: Bool {
        guard scanner.delimiter.is("\t"), !hasHeader, columns.count == 2 else { return false }
        let kinds = (0..<2).map { column in rows.compactMap { $0.cells.dropFirst(column).first }.map(Value.init) }
        return kinds[1].contains(where: \.isWeb)
            || !kinds[0].contains(where: \.isWeb)
                && kinds[1].count(where: \.isAddress) >= kinds[0].count(where: \.isAddress) / 2 + 1
    }

    private var regularity: Double {
        Double(rows.count { $0.cells.count == columns.count }) / Double(max(1, rows.count))
    }

    private var merit: Double {
        let whole = rows.count { $0.cells.contains { Value($0).isAddress && !$0.contains("\t") } }
        return regularity + Double(whole) / Double(max(1, rows.count)) + (hasHeader ? 1 : 0)
            + (scanner.delimiter.is("\t") ? 0.5 : 0)
    }

    private func isTable(_ bytes: RawBytes, place: ListPlace) -> Bool {
        guard columns.count > 1, rows.count(where: { $0.cells.count > 1 }) * 5 >= rows.count * 4 else { return false }
        if hasHeader || scanner.delimiter.is("\t") { return true }
        // Addresses and file names have commas too.
        let split = rows.count { row in
            let line = bytes.part(row.range).trimmed.text
            if case .file(let path) = place.locate(line), Files.exists(path) { return false }
            let first = Value(row.cells[0])
            let isOneAddress =
                line.hasPrefix("data:")
                || (first.isWeb && !first.isPicture && (Value(line).isPicture || !line.contains(" ")))
            return Self.hasAddress(row) && (row.hasQuotes || !isOneAddress)
        }
        return regularity >= 0.6 && split * 2 > rows.count
    }

    private static func hasAddress(_ row: TableScanner.TextRow) -> Bool { row.cells.contains { Value($0).isAddress } }

    private static func isComment(_ row: TableScanner.TextRow) -> Bool {
        Array(row.cells[0].utf8).withUnsafeBytes(\.startsWithRemark) && (row.cells.count == 1 || !hasAddress(row))
    }

    private static func header(
        among above: ArraySlice<TableScanner.TextRow>, width: Int, firstData: TableScanner.TextRow?
    ) -> TableScanner.TextRow? {
        let column = firstData?.cells.firstIndex { Value($0).isAddress }
        let full = above.filter { row in
            guard row.cells.count >= width, row.filledCount * 2 > width || (width == 2 && row.cells[0].isEmpty) else {
                return false
            }
            return !row.cells[0].hasPrefix("# ")
                || width > 1 && row.cells.contains { FieldName($0).isOnlyAboutAddresses }
        }
        if let named = full.last(where: { $0.cells.contains { FieldName($0).isOnlyAboutAddresses } }) { return named }
        // Otherwise a row is a header if it has a word, in any language, where the others have an address.
        return full.first { row in
            let words = FieldName(row.cells.dropFirst(column ?? 0).first ?? "").words
            return width > 1 && !words.isEmpty && !words.contains(where: absences.contains)
                && !row.cells.contains { Double($0) != nil }
        }
    }
}
