import Bytes
import Catalog
import Containers
import Support

/// Makes rows of any range of a Parquet file.
struct ParquetList: Sendable {
    /// More rows than any writer puts into a group are not worth keeping places for.
    private static let mostRowsToStandIn: Int = 10_000_000

    let file: ParquetFile
    let features: Features
    private let choice: ParquetChoice
    private let location: String

    static func read(_ file: ParquetFile, at location: String, by reader: ListReader, into sink: RowSink) throws {
        guard file.rowCount > 0 else { return }
        let reading = reader.shelf.listReading {}
        let features = Features(of: file)
        let choice = try reader.parquetChoices.choice(for: file) {
            try ParquetChoice(of: file, features: features, options: sink.options, for: reading)
        }
        for notice in choice.notices { try sink.notice(notice) }
        let list = ParquetList(file: file, features: features, choice: choice, location: location)
        try sink.begin(.parquet(ParquetFields(of: list, shelf: reader.shelf)))
        switch sink.options.purpose {
        // The number of rows is known only if each record is one.
        case .browsing where !choice.opensList:
            try sink.add(onDemand: ParquetRows(list, place: sink.place, shelf: reader.shelf, blocks: reader.rowBlocks))
        case .browsing, .saving: try list.addAll(to: sink, for: reading)
        // A listing never pauses, so pages can be unpacked while rows are printed.
        case .listing: try sink.deliverMeanwhile { try list.addAll(to: sink, for: reading) }
        }
    }

    private func addAll(to sink: RowSink, for reading: Reading) throws {
        try add(0..<file.rowCount, to: sink, for: reading) { damage, rows in
            try sink.fault(
                damage.about("rows \(Format.count(rows.lowerBound + 1)) to \(Format.count(rows.upperBound))"))
        }
    }

    var holdsPictures: Bool {
        if case .inside = choice.picture { true } else { false }
    }

    /// Going by the footer alone.
    func isPicture(_ column: ParquetColumn) -> Bool {
        guard column.isBinary else { return false }
        switch choice.picture {
        case .inside(let cell, _) where cell.column.number == column.number: return true
        case .address(let cell) where cell.column.number == column.number: return false
        case .inside, .address:
            return features.pictures.contains(column.pictureName) || PictureColumns.isNamedLikePictures(column)
        }
    }

    func address(of cell: ParquetCell, inRow row: Int) -> String {
        InnerAddress(container: location, part: cell.part(ofRow: row)).text
    }

    /// The columns that a row is made of, in the group of this one.
    func columns(near row: Int) -> [ParquetColumn] {
        ParquetRowReader.Cells(choice, in: file, near: row).all.map(\.column)
    }

    /// Damage spoils the rest of a group. Those rows keep their places, with what can be known without reading.
    func add(_ rows: Range<Int>, to sink: RowSink, for reading: Reading, onDamage: (Failure, Range<Int>) throws -> Void)
        throws
    {
        if holdsPictures { sink.edition = file.edition }
        let maker = RowMaker(choice: choice.fields, sink: sink)
        var rest = rows
        var claims: [Claim] = []
        defer { withExtendedLifetime(claims) {} }
        while let first = rest.first {
            claims = file.prefetch(columns(near: first), rows: rest, for: reading)
            let part = rest.clamped(to: file.rows(ofGroup: file.group(of: first)))
            let reader = ParquetRowReader(choice, of: file, at: location, features: features, rows: part, for: reading)
            do {
                try reader.addAll(to: maker)
            } catch let damage as ColumnDamage {
                guard reader.rowsLeft.count <= Self.mostRowsToStandIn else { throw Failure(damage) }
                try onDamage(Failure(damage), reader.rowsLeft)
                try reader.addStandIns(to: maker)
            }
            rest = rest.dropFirst(part.count)
            if choice.opensList, file.isDear { try sink.offerPause() }
            if file.isDear { try sink.flush() }
        }
    }
}
