import Catalog
import Support

/// The start of a JSON document as a tree, for judging it by. Long arrays and objects keep only their first elements.
enum JSONValue {
    typealias Element = (key: String?, value: JSONValue)

    case text(String)
    case collection([Element], isObject: Bool)

    /// The name of the field that is a record's own key, and of the one that is a record with no parts.
    static let keyField: String = "key"
    static let wholeField: String = "value"

    /// As much as can be read: a fault or the end of the bytes cuts it short. Throws if nothing can be.
    static func values(in bytes: RawBytes) throws(JSONScanner.Stop) -> [JSONValue] {
        var scanner = JSONScanner(bytes: bytes)
        var values: [Element] = []
        do {
            while values.count < FieldChoice.sampleSize {
                scanner.position = bytes.skippingRemarks(from: scanner.position)
                try read(&scanner, key: nil, depth: 0, into: &values)
            }
        } catch {
            if case .invalid = error, values.allSatisfy({ $0.value.fields().allSatisfy { !Value($0.value).isAddress } })
            {
                throw error
            }
        }
        return values.map(\.value)
    }

    var elements: [Element] {
        if case .collection(let elements, _) = self { elements } else { [] }
    }

    var text: String? {
        if case .text(let text) = self { text } else { nil }
    }

    var isObject: Bool {
        if case .collection(_, let isObject) = self { isObject } else { false }
    }

    var isArray: Bool { text == nil && !isObject }

    /// Everything in a record, by path. Elements of arrays are numbered from 1, and only the first few are looked at.
    func fields(throughArrays: Bool = true) -> [Field] {
        var fields: [Field] = []
        func collect(_ value: JSONValue, path: [String]) {
            if let text = value.text {
                fields.append(
                    Field(name: path.isEmpty ? Self.wholeField : path.joined(separator: "."), value: text.trimmed))
            }
            guard path.count < 8, value.isObject || throughArrays || path.isEmpty else { return }
            for (index, element) in value.elements.prefix(value.isObject || path.isEmpty ? 100 : 4).enumerated()
            where fields.count < 300 {
                collect(element.value, path: path + [element.key ?? "\(index + 1)"])
            }
        }
        collect(self, path: [])
        return fields
    }

    private static func read(_ scanner: inout JSONScanner, key: RawBytes?, depth: Int, into parent: inout [Element])
        throws(JSONScanner.Stop)
    {
        let buffer = ByteBuffer()
        let name = key.map { JSONScanner.unescaped($0, using: buffer).text }
        let opening = try scanner.peek()
        guard opening.opensJSON else {
            return parent.append((name, .text(JSONScanner.unescaped(try scanner.scalar(), using: buffer).text)))
        }
        var elements: [Element] = []
        defer { parent.append((name, .collection(elements, isObject: opening.is("{")))) }
        try scanner.forEachElement(depth: depth) { scanner, key, index throws(JSONScanner.Stop) in
            guard index < FieldChoice.sampleSize else { return try scanner.skipValue(depth: depth + 1) }
            try read(&scanner, key: key, depth: depth + 1, into: &elements)
        }
    }
}
