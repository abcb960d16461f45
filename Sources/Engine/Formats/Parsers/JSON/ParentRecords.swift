import Support

/// The records around an array that the user has opened, as `--url-field images` does. They lend the rows their names.
final class ParentRecords {
    /// How many steps lead to them.
    let depth: Int
    /// Whether the rows are called what their parents are.
    private(set) var lendsName: Bool = false
    /// How many had nothing in the array.
    private(set) var emptyCount: Int = 0

    private let place: RecordPlace
    /// From a parent to its rows.
    private let steps: ArraySlice<RecordPlace.Step>
    private var namePicker: JSONFieldPicker = JSONFieldPicker(name: nil)

    /// Nil unless the user named a field in an array, and there are several records around such arrays.
    init?(in outline: JSONOutline) {
        let steps = outline.place.steps
        guard outline.place.urlField != nil, outline.columnNames == nil, steps.last == .each else { return nil }
        let firstStep = steps.firstIndex(of: .each) ?? 0
        // In JSON Lines, the values at the top are the parents.
        depth = outline.values.count > 1 && firstStep == steps.count - 1 ? 0 : firstStep + 1
        guard depth < steps.count, steps[depth] != .each else { return nil }
        place = RecordPlace(at: steps.prefix(depth), in: outline.values, urlField: nil)
        self.steps = steps.dropFirst(depth)
        guard place.records.count > 1 else { return nil }
    }

    /// Looks for the field that the user named, or else for a title, and returns the choice that found it.
    func lendName(wanted: String?) -> FieldChoice? {
        var options = ListOptions()
        options.nameField = wanted
        let records = place.fields(including: [wanted].compactMap { $0 })
        guard let choice = try? FieldChoice(from: records, options: options), choice.isNameCertain else { return nil }
        // A title in the array is that of its first element alone.
        guard let name = choice.name, wanted != nil || !FieldPath(name).isInArray else { return nil }
        namePicker = JSONFieldPicker(name: name)
        lendsName = true
        return choice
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
            let isLoneAddress = steps == [.each] && json.has("\"") && !json.spells("\"\"")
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
