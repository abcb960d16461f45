import Packing

/// How a column's values are stored.
enum PhysicalType: Int, Sendable {
    case boolean, int32, int64, int96, float, double, bytes, fixedBytes
}

/// What they stand for.
enum LogicalType: Equatable, Sendable {
    case unstated, text, list, unsigned, date, uuid, float16
    case decimal(scale: Int)
    /// `digits` is how many decimals of a second the numbers count in.
    case time(digits: Int)
    case timestamp(digits: Int)
}

/// One node of a Parquet file's schema, which is a tree written parent first.
struct SchemaElement {
    enum Repetition: Int { case required, optional, repeated }

    private(set) var name: String = ""
    /// Nil for a group.
    private(set) var type: PhysicalType?
    private(set) var logicalType: LogicalType = .unstated
    private(set) var fixedSize: Int = 0
    private(set) var repetition: Repetition = .required
    private(set) var childCount: Int = 0

    init(from reader: inout ThriftReader) throws {
        var olderType: Int?
        var scale = 0
        try reader.forEachField { reader, id in
            switch id {
            case 1: type = PhysicalType(rawValue: try reader.integer())
            case 2: fixedSize = try reader.integer()
            case 3: repetition = Repetition(rawValue: try reader.integer()) ?? .required
            case 4: name = try reader.text()
            case 5: childCount = try reader.count()
            case 6: olderType = try reader.integer()
            case 7: scale = try reader.integer()
            case 10: try reader.forEachField { reader, id in logicalType = try Self.logicalType(id, from: &reader) }
            default: try reader.skip()
            }
        }
        if logicalType == .unstated, let olderType { logicalType = Self.logicalType(older: olderType, scale: scale) }
        guard type != nil || !name.isEmpty || childCount > 0 else { throw Damage() }
    }

    private static func logicalType(_ id: Int, from reader: inout ThriftReader) throws -> LogicalType {
        var scale = 0
        var digits = 0
        var isSigned = true
        try reader.forEachField { reader, field in
            switch (id, field) {
            case (5, 1): scale = try reader.integer()
            case (7, 2), (8, 2):
                try reader.forEachField { unit, kind in
                    // Milliseconds, microseconds or nanoseconds.
                    digits = 3 * kind.clamped(to: 1...3)
                    try unit.skip()
                }
            case (10, 2): isSigned = reader.boolean
            default: try reader.skip()
            }
        }
        switch id {
        case 1, 4, 12: return .text
        case 3: return .list
        case 5: return .decimal(scale: scale)
        case 6: return .date
        case 7: return .time(digits: digits)
        case 8: return .timestamp(digits: digits)
        case 10 where !isSigned: return .unsigned
        case 14: return .uuid
        case 15: return .float16
        default: return .unstated
        }
    }

    /// What the format calls a converted type.
    private static func logicalType(older number: Int, scale: Int) -> LogicalType {
        switch number {
        case 0, 4, 19: .text
        case 3: .list
        case 5: .decimal(scale: scale)
        case 6: .date
        case 7: .time(digits: 3)
        case 8: .time(digits: 6)
        case 9: .timestamp(digits: 3)
        case 10: .timestamp(digits: 6)
        case 11...14: .unsigned
        default: .unstated
        }
    }
}
