import Catalog

/// The values of a list's first records, field by field. It answers what one field's neighbours say about it.
struct FieldSample {
    struct Value {
        /// Which of the records it is in.
        let record: Int
        let text: String
    }

    /// A larger number beside a picture is not its width.
    private static let believableWidths: ClosedRange<Int> = 1...100_000
    /// A smaller number in a name counts pictures, as in `image_2`.
    private static let widthsInNames: ClosedRange<Int> = 24...10_000
    /// How the name of a picture's field turns into that of its width: `url_o` and `width_o`.
    private static let widthNames: [(ofAddress: String, ofWidth: String)] = [
        ("url", "width"), ("Url", "Width"), ("src", "width"),
    ]
    /// An object with one of these is a record in its own right.
    private static let identifiers: [String] = ["id", "name", "title"]

    let recordCount: Int
    /// In the order they first appear.
    private(set) var names: [String] = []
    /// Without the empty ones.
    private var values: [String: [Value]] = [:]
    /// For each object that has one, by the steps to it, the field that holds a media type.
    private(set) var mediaTypeFields: [[String]: String] = [:]

    init(_ records: [[Field]]) {
        recordCount = records.count
        for (index, record) in records.enumerated() {
            for field in record {
                add(field, ofRecord: index)
            }
        }
        for name in names.reversed() where holdsMediaTypes(name) {
            mediaTypeFields[FieldPath(name).parents] = name
        }
    }

    subscript(name: String) -> [Value] { values[name] ?? [] }

    func hasSibling(_ step: String, of path: FieldPath) -> Bool {
        values[path.sibling(step)] != nil
    }

    /// The width of a field's picture in each record where a neighbour, or else the field's own name, gives it.
    func widths(of path: FieldPath) -> [Int: Int] {
        var widths: [Int: Int] = [:]
        for word in Self.widthNames {
            let widthName = path.name.replacing(word.ofAddress, with: word.ofWidth)
            guard widthName != path.name else { continue }
            for value in self[widthName] {
                if let width = Int(value.text), Self.believableWidths.contains(width) { widths[value.record] = width }
            }
        }
        if widths.isEmpty, let width = Self.width(inName: path.name) {
            for value in self[path.name] {
                widths[value.record] = width
            }
        }
        return widths
    }

    /// How many other records lie on the way to a field: one for `species.photo.url`, if there is a `species.name`.
    func relatedRecords(onWayTo path: FieldPath) -> Int {
        var count = 0
        for end in path.parents.indices {
            let way = path.parents[...end]
            guard let step = way.last(where: { !FieldPath.isNumber($0) }) else { continue }
            let isRecord = Self.identifiers.contains { values[FieldPath(steps: way + [$0]).name] != nil }
            if isRecord, FieldPath.namesAnotherThing(step) { count += 1 }
        }
        return count
    }

    private mutating func add(_ field: Field, ofRecord record: Int) {
        if values[field.name] == nil {
            names.append(field.name)
            values[field.name] = []
        }
        if !field.value.isEmpty { values[field.name]?.append(Value(record: record, text: field.value)) }
    }

    /// `image/1.jpg` is a path, so the name has to say so too.
    private func holdsMediaTypes(_ name: String) -> Bool {
        let typeCount = self[name].count { MediaType($0.text) != .missing }
        guard typeCount * 2 > self[name].count else { return false }
        let lastStep = FieldPath(name).last.lowercased()
        return ["type", "mime", "format"].contains { lastStep.contains($0) }
    }

    private static func width(inName name: String) -> Int? {
        let numbers = name.split { !$0.isNumber }.compactMap { Int($0) }
        return numbers.first(where: widthsInNames.contains)
    }
}
