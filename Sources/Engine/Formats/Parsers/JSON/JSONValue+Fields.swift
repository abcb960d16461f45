import Catalog
import Support

/// A record as a flat list of fields, each named by its path. Elements of arrays are numbered from 1.
extension JSONValue {
    struct Leaf {
        let path: String
        let scalar: Scalar
    }

    /// How far into a record's arrays to go.
    enum Reach {
        case noArrays
        /// Far enough to judge the record by.
        case startsOfArrays
        /// For showing it.
        case wholeArrays
    }

    /// The name of the field that is a record's own key in a map.
    static let keyField: String = "key"
    /// The name of the one field of a record that has no parts.
    static let wholeField: String = "value"

    func fields(_ reach: Reach = .startsOfArrays) -> [Field] {
        leaves(reach).map { Field(name: $0.path, value: $0.scalar.text.trimmed) }
    }

    func leaves(_ reach: Reach = .startsOfArrays) -> [Leaf] {
        if case .scalar(let scalar) = self { return [Leaf(path: Self.wholeField, scalar: scalar)] }
        var collector = LeafCollector(reach: reach)
        collector.collect(from: elements, under: "", depth: 0)
        return collector.leaves
    }

    /// What lies at the end of these steps, each a member's name or an element's number.
    func value(at steps: some Sequence<String>) -> JSONValue? {
        var value = self
        for step in steps {
            let numbered = zip(1..., value.elements)
            guard let (_, element) = numbered.first(where: { ($1.key ?? String($0)) == step }) else { return nil }
            value = element.value
        }
        return value
    }
}

extension JSONValue.Element {
    /// The value's fields, after its key in the map that holds it.
    func fields(_ reach: JSONValue.Reach = .startsOfArrays) -> [Field] {
        let own = value.fields(reach)
        let isKeyFieldTaken = own.contains { $0.name == JSONValue.keyField }
        guard let key, !isKeyFieldTaken else { return own }
        return [Field(name: JSONValue.keyField, value: key)] + own
    }
}

/// Walks a record, which may be megabytes, and keeps the work on it small.
private struct LeafCollector {
    private static let deepestPath: Int = 8
    /// Counted for each depth, so that a large related record does not crowd out the fields that follow it.
    private static let mostLeavesAtOneDepth: Int = 300
    private static let elementsJudged: Int = 4
    /// Of an array of a picture's sizes, whose largest may be the last. A longer array of words is shown as one field.
    private static let shortArrayLength: Int = 16

    let reach: JSONValue.Reach
    private(set) var leaves: [JSONValue.Leaf] = []
    private var countsByDepth: [Int] = Array(repeating: 0, count: deepestPath)

    init(reach: JSONValue.Reach) {
        self.reach = reach
    }

    mutating func collect(from elements: some Sequence<JSONValue.Element>, under prefix: String, depth: Int) {
        guard depth < Self.deepestPath else { return }
        for (number, element) in zip(1..., elements) {
            guard countsByDepth[depth] < Self.mostLeavesAtOneDepth else { return }
            let path = prefix + (element.key ?? String(number))
            switch element.value {
            case .scalar(let scalar): add(scalar, at: path, depth: depth)
            case .object(let members): collect(from: members, under: path + ".", depth: depth + 1)
            case .array(let inner): collect(array: inner, at: path, depth: depth)
            }
        }
    }

    private mutating func collect(array: [JSONValue.Element], at path: String, depth: Int) {
        switch reach {
        case .noArrays:
            break
        case .startsOfArrays:
            let count = array.first?.value.isSize == true ? Self.shortArrayLength : Self.elementsJudged
            collect(from: array.prefix(count), under: path + ".", depth: depth + 1)
        case .wholeArrays:
            let texts = array.compactMap(\.value.text)
            if texts.count == array.count, array.count > Self.shortArrayLength {
                add(JSONValue.Scalar(text: texts.joined(separator: ", "), kind: .text), at: path, depth: depth)
            } else {
                collect(from: array, under: path + ".", depth: depth + 1)
            }
        }
    }

    private mutating func add(_ scalar: JSONValue.Scalar, at path: String, depth: Int) {
        leaves.append(JSONValue.Leaf(path: path, scalar: scalar))
        countsByDepth[depth] += 1
    }
}
