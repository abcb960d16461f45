import Catalog

/// What the elements of records such as `["Heron", "1.jpg"]` are called: by an array beside them, or by the first.
struct ColumnNames {
    private static let namesOfHeader: Set<String> = ["columns", "cols", "fields", "header", "headers"]

    let isFirstRecord: Bool
    /// By the elements' numbers, as paths write them.
    private let names: [String: String]

    /// Nil unless the records are arrays, and the document names as many columns as they have.
    init?(of place: RecordPlace, in values: [JSONValue]) {
        guard let first = place.records.first?.value, place.records.allSatisfy(\.value.isArray) else { return nil }
        let header: [String]
        if let beside = Self.header(beside: place, in: values), beside.count == first.elements.count {
            header = beside
            isFirstRecord = false
        } else if Self.isHeader(first), place.records.count > 1 {
            header = Self.names(in: first)
            isFirstRecord = true
        } else {
            return nil
        }
        guard Set(header).count == header.count else { return nil }
        names = Dictionary(uniqueKeysWithValues: zip(1..., header).map { (String($0), $1) })
    }

    func naming(_ records: [[Field]]) -> [[Field]] {
        records.dropFirst(isFirstRecord ? 1 : 0).map(naming)
    }

    func naming(_ fields: [Field]) -> [Field] {
        fields.map { Field(name: names[$0.name] ?? $0.name, value: $0.value) }
    }

    /// Where the field with this name is in a record.
    func path(of name: String) -> String {
        names.first { $0.value == name }?.key ?? name
    }

    private static func header(beside place: RecordPlace, in values: [JSONValue]) -> [String]? {
        guard let holder = values.first?.value(at: place.memberNames.dropLast()) else { return nil }
        guard let header = holder.elements.first(where: { namesOfHeader.contains($0.key ?? "") }) else { return nil }
        return names(in: header.value)
    }

    /// Each column is a name, or an object that has one.
    private static func names(in header: JSONValue) -> [String] {
        header.elements.compactMap { $0.value.text ?? $0.value.value(at: ["name"])?.text }
    }

    private static func isHeader(_ record: JSONValue) -> Bool {
        guard record.elements.allSatisfy({ !$0.value.isCollection && !$0.value.isAddress }) else { return false }
        return names(in: record).contains(where: JSONValue.isNameOfAddressField)
    }
}
