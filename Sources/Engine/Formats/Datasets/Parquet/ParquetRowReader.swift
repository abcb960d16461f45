import Bytes
import Catalog
import Containers
import Support

/// Goes through the chosen columns side by side, within one group of rows.
final class ParquetRowReader {
    /// Those that have to be read.
    struct Cells {
        /// The picture's address, or its path where it is inside the file.
        var address: ParquetCell?
        /// The pictures themselves, of which only the nulls are looked for.
        var presence: ParquetCell?
        let name: ParquetCell?
        let thumbnail: ParquetCell?
        let further: [ParquetCell?]

        init(_ choice: ParquetChoice, in file: ParquetFile, near row: Int) {
            name = choice.cell(of: choice.fields.name)
            thumbnail = choice.cell(of: choice.fields.thumbnail)
            further = choice.fields.pictures.smallerVersions.map { choice.cell(of: $0.name) }
            switch choice.picture {
            case .address(let cell): address = cell
            case .inside(let cell, let path):
                let needsLook = cell.column.listDepth > 0 || file.mayHaveNulls(in: cell.column, near: row)
                if needsLook { presence = cell }
                if needsLook || name == nil { address = path }
            }
        }

        var all: [ParquetCell] { ([address, presence, name, thumbnail] + further).compactMap(\.self) }
    }

    @exclusivity(unchecked) private(set) var rowsLeft: Range<Int>
    private let inside: ParquetCell?
    private let location: String
    private let opensList: Bool
    private let address: CellReader?
    private let presence: CellReader?
    private let name: CellReader?
    private let thumbnail: CellReader?
    private let further: [CellReader?]
    private let all: [CellReader]
    private let reading: Reading
    private let recordBuffer: ByteBuffer = ByteBuffer()

    init(
        _ choice: ParquetChoice, of file: ParquetFile, at location: String, features: Features, rows: Range<Int>,
        for reading: Reading
    ) {
        func reader(_ cell: ParquetCell?) -> CellReader? {
            cell.map { CellReader($0, of: file, features: features, rows: rows, for: reading) }
        }
        let cells = Cells(choice, in: file, near: rows.lowerBound)
        address = reader(cells.address)
        presence = reader(cells.presence)
        name = reader(cells.name)
        thumbnail = reader(cells.thumbnail)
        further = cells.further.map(reader)
        all = ([address, presence, name, thumbnail] + further).compactMap(\.self)
        inside = if case .inside(let cell, _) = choice.picture { cell } else { nil }
        opensList = choice.opensList
        rowsLeft = rows
        self.location = location
        self.reading = reading
    }

    func addAll(to maker: RowMaker) throws {
        while !rowsLeft.isEmpty {
            for reader in all { try reader.nextRow() }
            let rowName = try name?.text() ?? .empty
            var entry = inside?.entry ?? 1
            repeat {
                try addRow(named: rowName, entry: entry, to: maker)
                entry += 1
            } while try opensList && moveToNextPicture()
            rowsLeft = rowsLeft.lowerBound + 1..<rowsLeft.upperBound
        }
    }

    /// For the rows that are left after damage.
    func addStandIns(to maker: RowMaker) throws {
        for row in rowsLeft {
            let text = inside.map { InnerAddress(container: location, part: $0.part(ofRow: row)).text } ?? ""
            try text.withRawBytes {
                try maker.add(record: record(of: row), name: .empty, address: $0, thumbnail: .empty) { _ in .empty }
            }
        }
    }

    /// A row's number is all that it takes to get its fields. Valid until the next call.
    @inline(__always)
    private func record(of row: Int) -> RawBytes {
        recordBuffer.removeAll()
        withUnsafeBytes(of: row, recordBuffer.append)
        return recordBuffer.bytes
    }

    private func moveToNextPicture() throws -> Bool {
        let moved = try [presence, address].compactMap { try $0?.nextEntry() }
        return moved.contains(true)
    }

    @inline(__always)
    private func addRow(named rowName: RawBytes, entry: Int, to maker: RowMaker) throws {
        let record = record(of: rowsLeft.lowerBound)
        let written = try address?.text() ?? .empty
        guard let inside, presence?.hasValue ?? true else {
            let smaller = written.isEmpty ? try further.map { try $0?.text() ?? .empty } : []
            let small = try thumbnail?.text() ?? .empty
            return try maker.add(record: record, name: rowName, address: written, thumbnail: small) { smaller[$0] }
        }
        let part = ParquetCell(inside.column, entry: entry).part(ofRow: rowsLeft.lowerBound)
        try InnerAddress(container: location, part: part).text.withRawBytes { text in
            try maker.add(record: record, name: name == nil ? written : rowName, address: text, thumbnail: .empty) {
                _ in .empty
            }
        }
    }
}

/// One cell of each row, as text.
private final class CellReader {
    private let cursor: ColumnCursor
    private let entry: Int
    /// Nil where the value is text already.
    private let spell: ((RawBytes) -> String)?
    private let buffer: ByteBuffer = ByteBuffer()
    @exclusivity(unchecked) private var isAtEntry: Bool = false

    init(_ cell: ParquetCell, of file: ParquetFile, features: Features, rows: Range<Int>, for reading: Reading) {
        cursor = ColumnCursor(cell.column, of: file, rows: rows, limit: .text, for: reading)
        entry = cell.entry
        spell = cell.column.isText || cell.column.isBinary ? nil : features.spelling(of: cell.column)
    }

    var hasValue: Bool { isAtEntry && cursor.hasValue }

    func nextRow() throws {
        isAtEntry = try cursor.nextRow(entry: entry)
    }

    func nextEntry() throws -> Bool {
        isAtEntry = try cursor.nextEntry()
        return isAtEntry
    }

    /// Empty for a null. Valid until the reader moves.
    @inline(__always)
    func text() throws -> RawBytes {
        guard isAtEntry, let value = try cursor.takeValue() else { return .empty }
        guard let spell else { return value.trimmed }
        buffer.removeAll()
        buffer.append(spell(value))
        return buffer.bytes
    }
}
