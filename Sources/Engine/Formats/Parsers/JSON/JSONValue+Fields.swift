import Catalog
import Support

/// A record as a flat list of fields, each named by its path. Elements of arrays are numbered from 1.
extension JSONValue {
    struct Leaf {
        let path: String
        let scalar: Scalar
    }

    /// The name of the field that is a record's own key in a map.
    static let keyField: String = "key"
    /// The name of the one field of a record that has no parts.
    static let wholeField: String = "value"

    // A record may be megabytes, and these keep the work on one small.
    private static let deepestPath: Int = 8
    private static let mostLeaves: Int = 300
    private static let mostMembers: Int = 100
    private static let mostElementsOfInnerArray: Int = 4

    func fields(throughArrays: Bool = true) -> [Field] {
        leaves(throughArrays: throughArrays).map { Field(name: $0.path, value: $0.scalar.text.trimmed) }
    }

    func leaves(throughArrays: Bool = true) -> [Leaf] {
        var leaves: [Leaf] = []
        collectLeaves(at: [], throughArrays: throughArrays, into: &leaves)
        return leaves
    }

    private func collectLeaves(at path: [String], throughArrays: Bool, into leaves: inout [Leaf]) {
        if case .scalar(let scalar) = self {
            let name = path.isEmpty ? Self.wholeField : path.joined(separator: ".")
            leaves.append(Leaf(path: name, scalar: scalar))
            return
        }
        guard path.count < Self.deepestPath else { return }
        let isInnerArray = isArray && !path.isEmpty
        if isInnerArray, !throughArrays { return }

        let limit = isInnerArray ? Self.mostElementsOfInnerArray : Self.mostMembers
        for (index, element) in elements.prefix(limit).enumerated() {
            guard leaves.count < Self.mostLeaves else { return }
            let step = element.key ?? String(index + 1)
            element.value.collectLeaves(at: path + [step], throughArrays: throughArrays, into: &leaves)
        }
    }
}

extension JSONValue.Element {
    /// The value's fields, after its key in the map that holds it.
    func fields(throughArrays: Bool = true) -> [Field] {
        let own = value.fields(throughArrays: throughArrays)
        let isKeyFieldTaken = own.contains { $0.name == JSONValue.keyField }
        guard let key, !isKeyFieldTaken else { return own }
        return [Field(name: JSONValue.keyField, value: key)] + own
    }
}
