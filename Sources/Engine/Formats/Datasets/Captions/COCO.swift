import Catalog
import Support

/// A document of annotations in COCO's layout: `images`, and beside them `annotations` and `categories`, tied by ids.
final class COCO {
    /// The members that are of use, of an element of any of those arrays.
    private struct Element {
        var id: String = ""
        var imageID: String = ""
        var categoryID: String = ""
        /// A file's name, a caption or a category's name.
        var text: String = ""
    }

    private(set) var fileNames: [String: String] = [:]
    private var captions: [String: [String]] = [:]
    private var categoryIDs: [String: [String]] = [:]
    private var categoryNames: [String: String] = [:]

    /// Whether a list's records are the `images` of such a document.
    static func hasRecords(at place: RecordPlace) -> Bool {
        guard place.steps == [.member("images"), .each], let first = place.records.first?.value else { return false }
        return first.value(at: ["id"]) != nil
    }

    func readDocument(from stream: JSONStream) throws {
        guard try stream.moveToCollection() else { return }
        try stream.forEachElement(depth: 0) { try read(member: $0, from: stream) }
    }

    /// Consumes one member of the document, whether or not it is of use.
    func read(member key: RawBytes?, from stream: JSONStream) throws {
        let array = key?.text
        guard ["images", "annotations", "categories"].contains(array), try stream.moveToCollection() else {
            return try stream.skipValue(depth: 1)
        }
        try stream.forEachElement(depth: 1) { _ in
            guard try stream.moveToCollection() else { return try stream.skipValue(depth: 2) }
            let element = try stream.scan(Self.element)
            switch array {
            case "images": fileNames[element.id] = element.text
            case "categories": categoryNames[element.id] = element.text
            default: add(annotation: element)
            }
        }
    }

    var annotatedIDs: Set<String> { Set(captions.keys).union(categoryIDs.keys) }

    func fields(ofImage id: String) -> [Field] {
        var fields = zip(1..., captions[id] ?? []).map { Field(name: "captions.\($0)", value: $1) }
        if let ids = categoryIDs[id] {
            let names = ids.map { categoryNames[$0] ?? $0 }
            fields.append(Field(name: "categories", value: names.joined(separator: ", ")))
        }
        return fields
    }

    private func add(annotation: Element) {
        let image = annotation.imageID
        if !annotation.text.isEmpty { captions[image, default: []].append(annotation.text) }
        let category = annotation.categoryID
        // Looking further back would take long on a picture with thousands, and no screen shows so many.
        let known = categoryIDs[image] ?? []
        if !category.isEmpty, known.count < FieldChoice.sampleSize, !known.contains(category) {
            categoryIDs[image] = known + [category]
        }
    }

    private static func element(from scanner: inout JSONScanner) throws(JSONScanner.Stop) -> Element {
        var element = Element()
        var fileName = ""
        try scanner.forEachElement(depth: 2) { scanner, key, _ throws(JSONScanner.Stop) in
            guard let key, try !scanner.peek().opensCollection else { return try scanner.skipValue(depth: 3) }
            let value = try scanner.scalar()
            if key.spells("id") { element.id = JSONValue.decoded(value) }
            if key.spells("image_id") { element.imageID = JSONValue.decoded(value) }
            if key.spells("category_id") { element.categoryID = JSONValue.decoded(value) }
            if key.spells("caption") || key.spells("name") { element.text = JSONValue.decoded(value).trimmed }
            if key.spells("file_name") { fileName = JSONValue.decoded(value) }
        }
        if element.imageID.isEmpty, !fileName.isEmpty { element.text = fileName }
        return element
    }
}
