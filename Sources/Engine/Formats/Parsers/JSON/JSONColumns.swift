import Support

/// An object that holds a table column by column: `{"title": {"0": …, "1": …}, "url": {"0": …, "1": …}}` as pandas
/// writes it, or with an array for each column.
struct JSONColumns {
    /// What the start of a document suggests.
    enum Prospect {
        case notColumns
        /// Only lists of addresses so far, after which a column of captions might still come.
        case unlikely
        /// The next list will soon show whether it is as long as the first.
        case shortColumns
        case longColumns
    }

    /// The way from the top of the document to the object.
    let way: [String]

    /// Nil if no object on the way to the records looks like columns.
    init?(in outline: JSONOutline) {
        guard let holder = outline.holders.first(where: { Self.isTable($0.object) }) else { return nil }
        way = holder.names
    }

    static func prospect(of start: JSONOutline) -> Prospect {
        let candidates = start.holders.map { columns(of: $0.object) }
        guard let columns = candidates.first(where: startLikeTable) else { return .notColumns }
        let first = columns[0].value
        let areAllAddresses = columns.allSatisfy { holdsAddresses($0.value) }
        if areAllAddresses, !isIndexed(first), !namesThumbnails(columns) { return .unlikely }
        return first.elements.count < FieldChoice.sampleSize ? .shortColumns : .longColumns
    }

    private static func namesThumbnails(_ columns: [JSONValue.Element]) -> Bool {
        columns.contains { FieldName($0.key ?? "").saysSmall }
    }

    private static func columns(of object: JSONValue) -> [JSONValue.Element] {
        object.elements.filter(\.value.isCollection)
    }

    /// Whether these could be a table's first columns, of which the last may be cut short.
    private static func startLikeTable(_ columns: [JSONValue.Element]) -> Bool {
        guard let first = columns.first?.value, !first.elements.isEmpty else { return false }
        let rowKeys = first.elements.map(\.key)
        guard columns.dropLast().allSatisfy({ $0.value.elements.map(\.key) == rowKeys }) else { return false }
        guard let last = columns.last, rowKeys.starts(with: last.value.elements.map(\.key)) else { return false }

        // With numbers outside and fields' names inside, it is a map of records.
        if columns.allSatisfy({ Int($0.key ?? "") != nil }), !isIndexed(first) { return false }
        if rowKeys.contains(where: isNameOfField) { return false }
        // Arrays of objects are lists of records.
        return first.isObject ? isFlat(first) : columns.allSatisfy { isFlat($0.value) }
    }

    private static func isTable(_ object: JSONValue) -> Bool {
        let columns = columns(of: object)
        guard columns.count > 1, startLikeTable(columns) else { return false }
        guard columns.last?.value.elements.count == columns[0].value.elements.count else { return false }

        let withAddresses = columns.filter { holdsAddresses($0.value) }
        guard !withAddresses.isEmpty else { return false }
        if isIndexed(columns[0].value) { return true }

        // `{"cats": […], "dogs": […]}` are albums, and `{"thumbs": […], "images": […]}` are columns.
        if namesThumbnails(columns) { return true }
        guard withAddresses.count < columns.count else { return false }
        // Among a record's other fields, two arrays may be as long as each other by chance.
        let hasOnlyColumns = columns.count == object.elements.count
        return hasOnlyColumns
            || columns.contains { FieldName($0.key ?? "").titleScore >= TitleField.leastPromiseOfTitle }
    }

    private static func holdsAddresses(_ column: JSONValue) -> Bool {
        let cells = column.elements.map(\.value).filter { $0.text != "" }
        // In an array, arrays with addresses in them are rows. In a map, they are cells with several pictures.
        let addressCount = cells.count { cell in
            cell.isAddress || (column.isObject && cell.elements.contains(where: \.value.isAddress))
        }
        return addressCount * 2 > cells.count
    }

    private static func isFlat(_ column: JSONValue) -> Bool {
        !column.elements.contains(where: \.value.isObject)
    }

    /// Whether it is a map whose keys are numbers.
    private static func isIndexed(_ column: JSONValue) -> Bool {
        column.isObject && column.elements.allSatisfy { Int($0.key ?? "") != nil }
    }

    private static func isNameOfField(_ key: String?) -> Bool {
        guard let key else { return false }
        return Vocabulary.titles[key] != nil || JSONValue.isNameOfAddressField(key)
    }
}
