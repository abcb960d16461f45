import Catalog
import Support

/// The records around an array whose elements are the rows, as with `--url-field images`. They lend the rows names.
final class ParentRecords {
    /// On average. With more, the parents are albums, whose titles are not those of their pictures.
    private static let mostRowsOfOnePost: Double = 1.5

    /// How many steps lead to them.
    let depth: Int
    let isOpenedByUser: Bool
    /// Whether most have one picture, as a message with an attachment has.
    let arePosts: Bool
    /// Whether the rows are called what their parents are.
    private(set) var lendsName: Bool = false
    /// How many had nothing in the array.
    private(set) var emptyCount: Int = 0

    private let place: RecordPlace
    /// From a parent to its rows.
    private let steps: ArraySlice<RecordPlace.Step>
    private var namePicker: JSONFieldPicker = JSONFieldPicker(name: nil)

    /// Nil unless the rows are in arrays, and there are several records around those.
    init?(in outline: JSONOutline) {
        let steps = outline.place.steps
        guard outline.columnNames == nil, steps.last == .each else { return nil }
        let firstStep = steps.firstIndex(of: .each) ?? 0
        // In JSON Lines, the values at the top are the parents.
        depth = outline.values.count > 1 && firstStep == steps.count - 1 ? 0 : firstStep + 1
        guard depth < steps.count, steps[depth] != .each else { return nil }
        let all = RecordPlace(at: steps.prefix(depth), in: outline.values, urlField: nil)
        guard all.records.count > 1 else { return nil }
        let stepsToRows = steps.dropFirst(depth)
        self.steps = stepsToRows
        isOpenedByUser = outline.place.urlField != nil

        func rowCount(of parent: JSONValue.Element) -> Int {
            RecordPlace.elements(at: stepsToRows, in: [parent.value]).count
        }
        let withRows = all.records.filter { rowCount(of: $0) > 0 }
        let totalRows = withRows.map(rowCount).reduce(0, +)
        arePosts = Double(totalRows) <= Self.mostRowsOfOnePost * Double(withRows.count)
        place = isOpenedByUser ? all : RecordPlace(steps: all.steps, records: withRows, urlField: nil)
    }

    /// Looks for the field that the user named, or else for a title, and returns the choice that found it.
    func lendName(wanted: String?) -> FieldChoice? {
        var options = ListOptions()
        options.nameField = wanted
        var records = place.fields(including: [wanted].compactMap { $0 })
        if wanted == nil { records = records.map(Self.withoutTitlesInArrays) }
        guard let choice = try? FieldChoice(from: records, options: options), choice.isNameCertain else { return nil }
        // A title in the array is that of its first element alone.
        guard let name = choice.name, wanted != nil || !FieldPath(name).isInArray else { return nil }
        namePicker = JSONFieldPicker(name: name)
        lendsName = true
        return choice
    }

    /// So that an attachment's `fileName` does not hide its message's text.
    private static func withoutTitlesInArrays(_ fields: [Field]) -> [Field] {
        fields.filter { field in
            let path = FieldPath(field.name)
            return !path.isInArray || FieldName(path.last).titleScore < TitleField.leastPromiseOfTitle
        }
    }

    /// Of the parent that was last opened.
    var name: RawBytes { namePicker.name }

    /// The records inside one parent, with their keys.
    func open(_ parent: RawBytes, key: RawBytes?) throws(JSONScanner.Stop) -> [(key: RawBytes?, json: RawBytes)] {
        var scanner = JSONScanner(bytes: parent)
        guard try scanner.peek().opensCollection else {
            emptyCount += 1
            return []
        }
        try namePicker.pick(from: &scanner, key: key, depth: depth)
        var records: [(key: RawBytes?, json: RawBytes)] = []
        scanner.position = 0
        try collect(&scanner, key: nil, along: steps, into: &records)
        if records.isEmpty { emptyCount += 1 }
        return records
    }

    private func collect(
        _ scanner: inout JSONScanner, key: RawBytes?, along steps: ArraySlice<RecordPlace.Step>,
        into records: inout [(key: RawBytes?, json: RawBytes)]
    ) throws(JSONScanner.Stop) {
        guard let step = steps.first, try scanner.peek().opensCollection else {
            let json = try scanner.wholeValue(depth: depth)
            // Where there is one picture, some lists write it in place of the array.
            let isLoneAddress = isOpenedByUser && steps == [.each] && json.has("\"") && !json.spells("\"\"")
            if steps.isEmpty || isLoneAddress { records.append((key: steps.isEmpty ? key : nil, json: json)) }
            return
        }
        try scanner.forEachElement(depth: depth) { scanner, key, _ throws(JSONScanner.Stop) in
            if step.leads(toElementWith: key) {
                try collect(&scanner, key: key, along: steps.dropFirst(), into: &records)
            } else {
                try scanner.skipValue(depth: depth)
            }
        }
    }
}
