import Catalog
import Support

/// How the records of a list are written, so that one can be taken apart when someone looks at it.
enum RecordShape: Sendable {
    case none
    case lines(header: [UInt8])
    case table(header: [UInt8], delimiter: UInt8, columns: [String])
    case json(isLines: Bool)
}

extension RowTable: RowSource {
    package var columns: [Column] {
        count == 0 ? [] : fields(at: 0).map { Column(name: $0.name, kind: .text) }
    }

    package func slot(at index: RowIndex) -> RowSlot {
        .here(self[index])
    }

    package func fetch(
        _ range: Range<RowIndex>, completion: @escaping @Sendable (Result<[Row], any Error>) -> Void
    ) -> Subscription {
        completion(.success(range.map { self[$0] }))
        return Subscription {}
    }

    /// The row as the list wrote it, and what the list had above its first row. Nil unless its format is one of lines.
    package func record(at index: Int) -> Record? {
        let (batch, offset) = find(index)
        let line = batch.bytes[batch.entries[offset].record.range]
        switch batch.shape {
        case .lines(let header), .table(let header, _, _): return Record(header: header, line: line)
        case .json(isLines: true): return Record(header: [], line: line)
        case .json, .none: return nil
        }
    }

    package func fields(at index: Int) -> [Field] {
        let (batch, offset) = find(index)
        return batch.bytes[batch.entries[offset].record.range].withUnsafeBytes { record in
            switch batch.shape {
            case .none, .lines: []
            case .table(_, let delimiter, let columns):
                zip(columns, TableScanner(delimiter: delimiter).rows(in: record, isAtEnd: true).first?.cells ?? []).map(
                    Field.init)
            case .json: (try? JSONValue.values(in: record))?.first?.fields() ?? []
            }
        }
    }
}
