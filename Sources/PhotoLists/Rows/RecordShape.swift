import Support

/// How the records of a list are written, so that one can be taken apart when someone looks at it.
enum RecordShape: Sendable {
    case none
    case lines(header: [UInt8])
    case table(header: [UInt8], delimiter: UInt8, columns: [String])
    case json(isLines: Bool)
}

extension RowTable {
    /// The row as the list wrote it, and what the list had above its first row. Nil unless its format is one of lines.
    package func record(_ index: Int) -> (header: [UInt8], line: ArraySlice<UInt8>)? {
        let (batch, offset) = find(index)
        let line = batch.bytes[batch.entries[offset].record.range]
        switch batch.shape {
        case .lines(let header), .table(let header, _, _): return (header, line)
        case .json(isLines: true): return ([], line)
        case .json, .none: return nil
        }
    }

    package func fields(_ index: Int) -> [Field] {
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
