import Catalog
import Support

/// The start of a JSON document as a tree, for judging it by. Long arrays and objects keep only their first elements.
enum JSONValue {
    struct Scalar {
        let text: String
        /// Nil for null, which has none.
        let kind: Column.Kind?
    }

    struct Element {
        /// Nil in an array.
        let key: String?
        let value: JSONValue
    }

    case scalar(Scalar)
    case array([Element])
    case object([Element])

    var elements: [Element] {
        switch self {
        case .array(let elements), .object(let elements): elements
        case .scalar: []
        }
    }

    var text: String? {
        guard case .scalar(let scalar) = self else { return nil }
        return scalar.text
    }

    var isObject: Bool {
        if case .object = self { true } else { false }
    }

    var isArray: Bool {
        if case .array = self { true } else { false }
    }

    var isCollection: Bool { isObject || isArray }
    var isEmptyArray: Bool { isArray && elements.isEmpty }

    /// Whether it could be one of the sizes of a picture.
    var isSize: Bool { elements.contains { $0.key == "width" || $0.key == "size" } }

    /// Whether it is a text that looks like an address.
    var isAddress: Bool {
        guard let text else { return false }
        return ValueTraits(text).isAddress
    }

    /// As much as can be read: a fault or the end of the bytes cuts it short. Throws at a fault before any address.
    static func values(
        in bytes: RawBytes, keeping kept: Int = FieldChoice.sampleSize
    ) throws(JSONScanner.Stop) -> [JSONValue] {
        var scanner = JSONScanner(bytes: bytes)
        var top: [Element] = []
        do {
            while top.count < FieldChoice.sampleSize {
                scanner.position = bytes.skippingRemarks(from: scanner.position)
                try read(&scanner, key: nil, depth: 0, keeping: kept, into: &top)
            }
        } catch {
            if case .invalid = error, !top.contains(where: \.value.holdsAddress) { throw error }
        }
        return top.map(\.value)
    }

    private var holdsAddress: Bool {
        fields().contains { ValueTraits($0.value).isAddress }
    }

    /// Adds the next value to its parent. A collection that is cut short is added too, before the throw.
    private static func read(
        _ scanner: inout JSONScanner, key: RawBytes?, depth: Int, keeping kept: Int, into parent: inout [Element]
    ) throws(JSONScanner.Stop) {
        let name = key.map(decoded)
        let opening = try scanner.peek()
        guard opening.opensCollection else {
            let text = decoded(try scanner.scalar())
            let kind = opening.is("\"") ? .text : kind(ofUnquoted: text)
            parent.append(Element(key: name, value: .scalar(Scalar(text: text, kind: kind))))
            return
        }

        var elements: [Element] = []
        var stop: JSONScanner.Stop?
        do {
            try scanner.forEachElement(depth: depth) { scanner, key, index throws(JSONScanner.Stop) in
                if index < kept {
                    try read(&scanner, key: key, depth: depth + 1, keeping: kept, into: &elements)
                } else {
                    try scanner.skipValue(depth: depth + 1)
                }
            }
        } catch {
            stop = error
        }
        parent.append(Element(key: name, value: opening.is("{") ? .object(elements) : .array(elements)))
        if let stop { throw stop }
    }

    static func decoded(_ text: RawBytes) -> String {
        guard text.find("\\") != nil else { return text.text }
        let buffer = ByteBuffer()
        return withExtendedLifetime(buffer) { JSONEscapes.decode(text, using: buffer).text }
    }

    private static func kind(ofUnquoted text: String) -> Column.Kind? {
        switch text {
        case "": nil
        case "true", "false": .boolean
        default: .number
        }
    }
}
