import Catalog
import Platform
import Support

/// Finds the delimiter, by trying each and seeing which gives the best table.
extension TableLayout {
    /// Fewer rows than this with a delimiter in them are lines that happen to have one.
    private static let leastShareDelimited: Double = 0.8
    /// A table with no header has only its even rows to show that it is one.
    private static let leastRegularity: Double = 0.6

    /// Nil if the text is no table. `format` is the one that the user named.
    static func guess(_ bytes: RawBytes, isAtEnd: Bool, format: String?, place: ListPlace) -> TableLayout? {
        let firstLine = bytes.part(0..<(bytes.find("\n") ?? bytes.count))
        if let delimiter = declaredDelimiter(in: firstLine) {
            let secondLine = min(bytes.count, firstLine.count + 1)
            return TableLayout(bytes, from: secondLine, delimiter: delimiter, isAtEnd: isAtEnd)
        }

        let layouts = delimiters(for: format).utf8.map { TableLayout(bytes, delimiter: $0, isAtEnd: isAtEnd) }
        let tables = layouts.filter { $0.isTable(bytes, place: place) }
        if let best = tables.max(by: { $0.merit < $1.merit }) { return best }
        if format != nil { return layouts.max { $0.columns.count < $1.columns.count } }

        // One column is a table only if it has a header or quotes to be rid of.
        let single = TableLayout(bytes, delimiter: TableScanner.noDelimiter, isAtEnd: isAtEnd)
        guard single.hasHeader || single.rows.contains(where: \.hasQuotes) else { return nil }
        return single
    }

    /// Excel's `sep=;`.
    private static func declaredDelimiter(in line: RawBytes) -> UInt8? {
        let declaration = line.filter { !$0.is("\"") && !$0.is("\r") }.map(\.lowercased)
        guard declaration.has("sep=") else { return nil }
        return declaration.dropFirst("sep=".count).first
    }

    private static func delimiters(for format: String?) -> String {
        switch format {
        case "tsv": "\t"
        case "csv": ",;"
        default: "\t,;|"
        }
    }

    /// The share of the rows that are as wide as the table.
    private var regularity: Double {
        share(rows.count { $0.cells.count == columns.count }, of: rows.count)
    }

    private var merit: Double {
        let withCleanAddress = rows.count { row in
            row.cells.contains { ValueTraits($0).isAddress && !$0.contains("\t") }
        }
        var merit = regularity + share(withCleanAddress, of: rows.count)
        if hasHeader { merit += 1 }
        // A tab is seldom there by chance.
        if scanner.isTabSeparated { merit += 0.5 }
        return merit
    }

    private func isTable(_ bytes: RawBytes, place: ListPlace) -> Bool {
        guard columns.count > 1 else { return false }
        let shareDelimited = share(rows.count { $0.cells.count > 1 }, of: rows.count)
        guard rows.isEmpty || shareDelimited >= Self.leastShareDelimited else { return false }
        if hasHeader || scanner.isTabSeparated { return true }

        let rightlySplit = rows.count { Self.isRightlySplit($0, in: bytes, place: place) }
        return regularity >= Self.leastRegularity && rightlySplit * 2 > rows.count
    }

    /// Addresses and file names have commas too.
    private static func isRightlySplit(_ row: TextRow, in bytes: RawBytes, place: ListPlace) -> Bool {
        let line = bytes.part(row.range).trimmed.text
        if case .file(let path) = place.locate(line), Files.exists(path) { return false }
        guard row.hasAddress else { return false }
        return row.hasQuotes || !isOneAddress(line, firstCell: row.cells[0])
    }

    private static func isOneAddress(_ line: String, firstCell: String) -> Bool {
        if line.hasPrefix("data:") { return true }
        let first = ValueTraits(firstCell)
        guard first.isWeb, !first.isPicture else { return false }
        return ValueTraits(line).isPicture || !line.contains(" ")
    }
}
