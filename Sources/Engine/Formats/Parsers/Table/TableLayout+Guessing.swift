import Catalog
import Support

/// Finds the delimiter, by trying each and seeing which gives the best table.
extension TableLayout {
    struct Guess {
        /// Nil if the text is no table.
        var layout: TableLayout?
        /// For the user, where lines could as well have been read the other way.
        var doubt: String?
    }

    /// `format` is the one that the user named.
    static func guess(_ bytes: RawBytes, isAtEnd: Bool, format: String?, place: ListPlace) -> Guess {
        let firstLine = bytes.firstLine
        if let delimiter = declaredDelimiter(in: firstLine) {
            let secondLine = min(bytes.count, firstLine.count + 1)
            let scanner = TableScanner(delimiter: delimiter)
            return Guess(layout: TableLayout(bytes, from: secondLine, scanner: scanner, isAtEnd: isAtEnd))
        }

        let layouts = delimiters(for: format).utf8.map { delimiter in
            TableLayout(bytes, scanner: TableScanner(delimiter: delimiter), isAtEnd: isAtEnd)
        }
        let guesses = layouts.map { $0.judged(bytes, isAtEnd: isAtEnd, place: place) }
        let tables = guesses.filter { $0.layout != nil }
        let best = tables.max { ($0.layout?.merit ?? 0) < ($1.layout?.merit ?? 0) }
        if format != nil { return best ?? Guess(layout: layouts.max { $0.columns.count < $1.columns.count }) }

        if let best, best.layout?.rows.contains(where: \.hasAddress) == true { return best }
        if let spaced = withSpaces(bytes, isAtEnd: isAtEnd, place: place) { return Guess(layout: spaced) }
        if let best { return best }

        // One column is a table only if it has a header or quotes to be rid of.
        let single = TableLayout(bytes, scanner: TableScanner(delimiter: TableScanner.noDelimiter), isAtEnd: isAtEnd)
        let isTable = single.hasHeader || single.rows.contains(where: \.hasQuotes)
        return Guess(layout: isTable ? single : nil, doubt: guesses.compactMap(\.doubt).first)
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
    var regularity: Double {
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
}
