import Catalog
import Support

/// An element as a flat list of values, each named by its path without prefixes, such as `image.loc`.
struct XMLRecord {
    struct Value {
        let field: String
        let text: String
        /// The elements on the way to it from the record.
        let steps: [String]
        /// Which child of its parent each of those is.
        let positions: [Int]
        let base: XMLBase

        /// As an address, with its base applied. A picture's media type only looks like one.
        var resolved: String {
            guard case .declared = base, !text.hasPrefix("image/") || text.isNamedLikePicture else { return text }
            return base.resolve(text)
        }
    }

    /// These two keep the work on a record of any shape small.
    private static let deepestPath: Int = 12
    private static let mostFields: Int = 300
    /// They tell elements with one tag apart, as in `<image size="large">`.
    private static let kindAttributes: [String] = ["size", "rel"]

    /// In the document's order. A repeated element gives its field several.
    private(set) var values: [Value] = []
    private let tag: String

    init(_ element: XMLTree) {
        tag = element.tag
        collect(element, steps: [], positions: [])
    }

    /// A field's path as it is called here, however the user wrote it.
    static func withoutPrefixes(_ path: String) -> String {
        path.split(separator: ".").map { String($0).localName }.joined(separator: ".")
    }

    /// One value for each: its first picture, or else its first.
    var fields: [Field] {
        let byField = Dictionary(grouping: values, by: \.field)
        var seen: Set<String> = []
        var fields: [Field] = []
        for value in values where fields.count < Self.mostFields && !seen.contains(value.field) {
            seen.insert(value.field)
            let shown = Self.pictures(among: byField[value.field] ?? []).first ?? value
            fields.append(Field(name: value.field, value: shown.text))
        }
        return fields
    }

    /// The values of a field that is taken for the picture.
    func pictures(in field: String) -> [Value] {
        Self.pictures(among: values.filter { $0.field == field })
    }

    /// A repeated element may hold a page or a caption as well.
    private static func pictures(among values: [Value]) -> [Value] {
        guard values.count > 1 else { return values }
        let pictures = values.filter { value in
            let traits = ValueTraits(value.text)
            return traits.isAddress && !traits.isPage
        }
        return pictures.isEmpty ? [values[0]] : pictures
    }

    private mutating func collect(_ element: XMLTree, steps: [String], positions: [Int]) {
        func add(_ text: String, at path: [String]) {
            guard !text.isEmpty else { return }
            let field = path.joined(separator: ".")
            values.append(Value(field: field, text: text, steps: steps, positions: positions, base: element.base))
        }
        add(element.text.trimmed, at: steps.isEmpty ? [tag.localName] : steps)
        for (name, text) in element.attributes.sorted(by: { $0.key < $1.key }) where !Self.isAboutXML(name) {
            add(text, at: steps + [name.localName])
        }

        guard steps.count < Self.deepestPath else { return }
        let childrenNameThemselves = Self.nameThemselves(element.children)
        for (position, child) in element.children.enumerated() where !child.isRecord(tagged: tag) {
            if childrenNameThemselves, let name = child.attributes["name"] {
                let cell = XMLTree(
                    tag: name, attributes: [:], base: child.base, text: child.text, children: child.children)
                collect(cell, steps: steps + [name], positions: positions + [position])
            } else {
                collect(child, steps: steps + [Self.step(to: child)], positions: positions + [position])
            }
        }
    }

    private static func isAboutXML(_ attribute: String) -> Bool {
        attribute.hasPrefix("xml:") || attribute.hasPrefix("xsi:")
    }

    /// Databases write each cell as `<field name="title">`. In `<photo name="Heron">`, all the texts are addresses.
    private static func nameThemselves(_ elements: [XMLTree]) -> Bool {
        let cells = elements.filter { $0.attributes["name"] != nil && !$0.text.trimmed.isEmpty }
        return cells.count > 1 && !cells.allSatisfy { ValueTraits($0.text.trimmed).isAddress }
    }

    private static func step(to element: XMLTree) -> String {
        let name = element.tag.localName
        let kinds = kindAttributes.compactMap { element.attributes[$0] }
        guard let kind = kinds.first, !kind.isEmpty, kind.allSatisfy(\.isLetter) else { return name }
        return "\(name).\(kind)"
    }
}
