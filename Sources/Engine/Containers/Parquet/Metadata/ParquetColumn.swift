import Catalog
import Packing
import Support

/// A leaf of a Parquet file's schema: the values that are stored together.
package struct ParquetColumn: Sendable {
    private enum Step: Sendable {
        case name(String)
        case element
    }

    /// The way down to a node, and how many of its steps may be missing or repeated.
    private struct Way {
        var steps: [Step] = []
        var definitionLevel: Int = 0
        var repetitionLevel: Int = 0
    }

    private static let mostColumns: Int = 100_000
    /// Each column has a copy of the names above it.
    private static let deepest: Int = 64
    private static let longestName: Int = 256

    /// Its place among the file's columns.
    package let number: Int
    let type: PhysicalType
    let logicalType: LogicalType
    private let fixedSize: Int
    private let way: Way

    /// The level of an entry that has a value. A lower one says which step was missing.
    var definedLevel: Int { way.definitionLevel }
    /// How many lists it lies in.
    package var listDepth: Int { way.repetitionLevel }

    /// Its path without the numbers of elements, such as `images.bytes`.
    package var name: String { fieldName(elements: []) }

    /// Of the table's column that it is, or is a part of.
    package var outermostName: String {
        if case .name(let name) = way.steps.first { name } else { "" }
    }

    /// The same for two columns that are read alike.
    package var signature: String { "\(way) \(type) \(logicalType) \(fixedSize)" }

    /// Bytes of which the file does not say that they are text.
    package var isBinary: Bool { type == .bytes && logicalType == .unstated }
    package var isText: Bool { type == .bytes && logicalType == .text }

    package var kind: Column.Kind {
        switch (type, logicalType) {
        case (.boolean, _): .boolean
        case (_, .decimal), (_, .float16), (_, .unsigned): .number
        case (.int32, .unstated), (.int64, .unstated), (.float, _), (.double, _): .number
        default: .text
        }
    }

    /// Of each value. Nil where they differ.
    var valueSize: Int? {
        switch type {
        case .boolean: 1
        case .int32, .float: 4
        case .int64, .double: 8
        case .int96: 12
        case .fixedBytes: fixedSize
        case .bytes: nil
        }
    }

    /// The path of one value, such as `images.2.bytes`.
    package func fieldName(elements: [Int]) -> String {
        var numbers = elements[...]
        var words: [String] = []
        for step in way.steps {
            if case .name(let name) = step {
                words.append(name)
            } else if let number = numbers.popFirst() {
                words.append(String(number))
            }
        }
        return words.joined(separator: ".")
    }

    static func all(in schema: [SchemaElement]) throws -> [ParquetColumn] {
        var rest = schema[...]
        var columns: [ParquetColumn] = []
        guard let root = rest.popFirst() else { throw Damage() }
        for _ in 0..<root.childCount { try add(from: &rest, under: Way(), role: .field, depth: 0, to: &columns) }
        return columns
    }

    /// A list is three nodes: its name, a repeated one, and the element. Only the first is worth showing.
    private enum Role { case field, repeaterOfList, elementOfList }

    private static func add(
        from rest: inout ArraySlice<SchemaElement>, under parent: Way, role: Role, depth: Int,
        to columns: inout [ParquetColumn]
    ) throws {
        guard depth < deepest else { throw Failure("its schema is over the limit of \(deepest) levels") }
        guard columns.count < mostColumns else {
            throw Failure("over the limit of \(Format.count(mostColumns, "column"))")
        }
        guard let node = rest.popFirst() else { throw Damage() }
        let isRepeated = node.repetition == .repeated
        let isWrapper = isRepeated && node.name == "key_value"
        var way = parent
        if role == .field, !isWrapper { way.steps.append(.name(String(utf8: node.name.utf8.prefix(longestName)))) }
        if node.repetition != .required { way.definitionLevel += 1 }
        if isRepeated {
            way.steps.append(.element)
            way.repetitionLevel += 1
        }

        if node.childCount == 0, let type = node.type {
            guard type != .fixedBytes || (1...Limits.recordBytes).contains(node.fixedSize) else { throw Damage() }
            columns.append(
                ParquetColumn(
                    number: columns.count, type: type, logicalType: node.logicalType, fixedSize: node.fixedSize,
                    way: way))
        }
        for _ in 0..<node.childCount {
            try add(from: &rest, under: way, role: roleOfChildren(of: node, in: role), depth: depth + 1, to: &columns)
        }
    }

    private static func roleOfChildren(of node: SchemaElement, in role: Role) -> Role {
        guard node.childCount == 1 else { return .field }
        if node.logicalType == .list { return .repeaterOfList }
        // In older files the repeated node is the element itself.
        let isOwnElement = node.name == "array" || node.name.hasSuffix("_tuple")
        return role == .repeaterOfList && !isOwnElement ? .elementOfList : .field
    }
}
