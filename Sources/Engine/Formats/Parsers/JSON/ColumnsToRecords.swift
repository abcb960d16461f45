import Support

/// Writes a table that is held column by column as an array of records, by stepping through all its columns together.
final class ColumnsToRecords: Conversion {
    private struct Column {
        /// With its escapes.
        let name: RawBytes
        let isMap: Bool
        /// Just inside the column's bracket at first, and then after the cell that was last taken.
        var scanner: JSONScanner
    }

    private struct Cell {
        /// Nil in an array.
        let key: RawBytes?
        let json: RawBytes
    }

    /// About what one read of a file gives.
    private static let bytesAtOnce: Int = 256 * 1024

    let input: ListInput
    private var columns: [Column]
    private let rowCount: Int
    private let hasColumnCalledKey: Bool
    private var rowsWritten: Int = 0
    private let output: ByteBuffer = ByteBuffer()

    /// Nil unless all of the document is pending and sound, and its columns have the same rows to the end.
    init?(_ table: JSONColumns, in input: ListInput) {
        guard input.isAtEnd else { return nil }
        var scanner = JSONScanner(bytes: input.pending)
        scanner.position = input.pending.skippingRemarks(from: 0)
        var columns: [Column] = []
        do {
            try Self.findColumns(&scanner, along: table.way[...], depth: 0, into: &columns)
            guard let count = try Self.countRows(of: columns), count > 0 else { return nil }
            rowCount = count
        } catch {
            return nil
        }
        guard input.pending.skippingRemarks(from: scanner.position) == input.pending.count else { return nil }
        self.input = input
        self.columns = columns
        hasColumnCalledKey = columns.contains { $0.name.text == JSONValue.keyField }
    }

    func convert() throws -> [UInt8] {
        while rowsWritten < rowCount, output.count < Self.bytesAtOnce {
            output.append(ascii: rowsWritten == 0 ? "[" : ",")
            try writeRecord()
            rowsWritten += 1
            if rowsWritten == rowCount { output.append(ascii: "]") }
        }
        return output.take()
    }

    func checkEnd() {}

    private func writeRecord() throws {
        for index in columns.indices {
            guard let cell = try Self.nextCell(of: &columns[index], isFirst: rowsWritten == 0) else { continue }
            output.append(ascii: index == 0 ? "{" : ",")
            if index == 0, !hasColumnCalledKey, let key = cell.key {
                output.append("\"\(JSONValue.keyField)\":")
                writeString(key)
                output.append(ascii: ",")
            }
            writeString(columns[index].name)
            output.append(ascii: ":")
            output.append(cell.json)
        }
        output.append(ascii: "}")
    }

    private func writeString(_ escaped: RawBytes) {
        output.append(ascii: "\"")
        output.append(escaped)
        output.append(ascii: "\"")
    }

    private static func findColumns(
        _ scanner: inout JSONScanner, along way: ArraySlice<String>, depth: Int, into columns: inout [Column]
    ) throws(JSONScanner.Stop) {
        try scanner.forEachElement(depth: depth) { scanner, key, _ throws(JSONScanner.Stop) in
            let opening = try scanner.peek()
            if let key, opening.is("{"), way.first == JSONValue.decoded(key) {
                try findColumns(&scanner, along: way.dropFirst(), depth: depth + 1, into: &columns)
                return
            }
            if let key, way.isEmpty, opening.opensCollection {
                let inside = JSONScanner(bytes: scanner.bytes, position: scanner.position + 1)
                columns.append(Column(name: key, isMap: opening.is("{"), scanner: inside))
            }
            try scanner.skipValue(depth: depth + 1)
        }
    }

    /// Nil if the columns differ in length or in their keys, since a row would then be given another's caption.
    private static func countRows(of columns: [Column]) throws(JSONScanner.Stop) -> Int? {
        guard !columns.isEmpty else { return nil }
        var columns = columns
        var count = 0
        while true {
            let first = try nextCell(of: &columns[0], isFirst: count == 0)
            for index in columns.indices.dropFirst() {
                let cell = try nextCell(of: &columns[index], isFirst: count == 0)
                guard areInOneRow(first, cell) else { return nil }
            }
            guard first != nil else { return count }
            count += 1
        }
    }

    private static func areInOneRow(_ first: Cell?, _ second: Cell?) -> Bool {
        guard let first, let second else { return first == nil && second == nil }
        return (first.key ?? .empty).elementsEqual(second.key ?? .empty)
    }

    /// Nil at the column's end.
    private static func nextCell(of column: inout Column, isFirst: Bool) throws(JSONScanner.Stop) -> Cell? {
        guard try column.scanner.moveToElement(inObject: column.isMap, isFirst: isFirst) else { return nil }
        var key: RawBytes?
        if column.isMap { key = try column.scanner.key() }
        return Cell(key: key, json: try column.scanner.wholeValue(depth: 0))
    }
}
