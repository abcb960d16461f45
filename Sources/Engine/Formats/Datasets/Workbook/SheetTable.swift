import Networking
import Support

/// A sheet as CSV. Where links lie behind words, such as "View", they get a column of their own after the others.
final class SheetTable: ByteSource {
    private static let linkSuffix: String = " link"
    private static let chunk: Int = 65_536

    private let sheet: Sheet
    private var numbersLeft: ArraySlice<Int>
    /// Those that have anything in them.
    private let columns: [Int]
    private let linkColumns: [Int]
    private let firstRows: [[Sheet.Cell]]
    private let headerNumber: Int?

    init(_ sheet: Sheet) {
        self.sheet = sheet
        let numbers = sheet.rows.keys.sorted()
        numbersLeft = numbers[...]
        let cells = sheet.rows.values.joined()
        columns = Set(cells.lazy.map(\.column)).sorted()
        linkColumns = Set(cells.lazy.filter(\.hidesLink).map(\.column)).sorted()

        let first = numbers.prefix(FieldChoice.sampleSize)
        firstRows = first.compactMap { sheet.rows[$0] }
        // Titles have fewer cells than the header below them.
        let above = zip(first, firstRows).prefix { !$1.contains(where: \.isAddress) }
        headerNumber = above.reversed().max { $0.1.count < $1.1.count }?.0
    }

    func holdsAddresses(named field: String?) -> Bool {
        let cells = firstRows.joined()
        guard let field = field?.lowercased(), Int(field) == nil else {
            // A sheet of notes may well link to a licence.
            let withAddresses = firstRows.count { $0.contains(where: \.isAddress) }
            return withAddresses * 3 >= max(1, firstRows.count)
                || cells.contains { ValueTraits($0.link ?? $0.text).isPicture }
        }
        return cells.contains {
            [field, String(field.dropLast(Self.linkSuffix.count))].contains($0.text.trimmed.lowercased())
        }
    }

    /// As a sheet of notes has, to a licence or a manual.
    var hasOnlyOneLink: Bool {
        let addresses = firstRows.joined().filter(\.isAddress)
        return addresses.count == 1 && !addresses.contains { ValueTraits($0.link ?? $0.text).isPicture }
    }

    func read(into sink: RowSink) throws {
        let header = headerNumber.flatMap { sheet.rows[$0] } ?? []
        let named = header.first { $0.text.trimmed.lowercased() == sink.options.urlField?.lowercased() }
        var options = sink.options
        if let named, linkColumns.contains(named.column) { options.urlField = named.text.trimmed + Self.linkSuffix }

        let input = ListInput(self)
        try AnyText.sample(input)
        let scanner = TableScanner(delimiter: UInt8(ascii: ","))
        try Table.read(
            input, as: TableLayout(input.pending, scanner: scanner, isAtEnd: input.isAtEnd), options: options,
            into: sink)
    }

    func isReady(by deadline: Seconds) -> Bool { true }

    func read() throws -> [UInt8] {
        let csv = ByteBuffer()
        while csv.count < Self.chunk, let number = numbersLeft.popFirst() {
            let start = csv.count
            for (position, text) in texts(ofRow: number).enumerated() {
                if position > 0 { csv.append(ascii: ",") }
                csv.append(Self.quotedIfNeeded(text))
                guard csv.count - start <= Limits.recordBytes else { throw Limits.recordTooLarge }
            }
            csv.append(ascii: "\n")
            // A blank line is what sets a title apart.
            if let next = numbersLeft.first, next > number + 1 { csv.append(ascii: "\n") }
        }
        return csv.take()
    }

    private func texts(ofRow number: Int) -> [String] {
        let cells = Dictionary((sheet.rows[number] ?? []).map { ($0.column, $0) }) { _, later in later }
        let own = columns.map { column in
            guard let cell = cells[column] else { return "" }
            return cell.hidesLink ? cell.text : cell.link ?? cell.text
        }
        let links = linkColumns.map { column in
            guard let cell = cells[column] else { return "" }
            if number == headerNumber { return cell.text.trimmed + Self.linkSuffix }
            return cell.link ?? (WebAddress.isWeb(cell.text) ? cell.text : "")
        }
        return own + links
    }

    private static func quotedIfNeeded(_ text: String) -> String {
        let needsQuotes = text.utf8.contains { $0.is(",") || $0.is("\"") || $0.is("\n") || $0.is("\r") }
        return needsQuotes ? "\"" + text.replacing("\"", with: "\"\"") + "\"" : text
    }
}

extension Sheet.Cell {
    fileprivate var hidesLink: Bool { link != nil && !text.isEmpty && text != link && !WebAddress.isWeb(text) }
    fileprivate var isAddress: Bool { ValueTraits(link ?? text).isAddress }
}
