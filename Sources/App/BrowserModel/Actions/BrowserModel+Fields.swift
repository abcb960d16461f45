import Catalog
import Support

/// The values that are on screen. As with pictures, those in view are asked for and the rest are cancelled.
extension BrowserModel {
    package var numberedRows: NumberedRows { NumberedRows(list.rows, marks: marks.all) }

    /// The selected row's. Nil until it has come.
    package var record: [Field]? {
        selectedRow.flatMap { fields.inView[request(for: recordWanted, of: $0)] }
    }

    package func shownFields(of item: RowsInView.Item) -> [Field] {
        fields.shown.map { Field(name: $0.name, value: value(of: $0, in: item) ?? "…") }
    }

    /// Nil until it has come.
    func value(of field: FieldRef, in item: RowsInView.Item) -> String? {
        switch field {
        case .listed(let column):
            return fields.inView[request(for: .only(fields.columnsOfRows), of: item.index)]?.value(of: column)
        case .own(let own):
            guard case .here(let row) = item.content else { return nil }
            return numberedRows.text(of: own, at: item.index) { row } ?? ""
        }
    }

    mutating func showFields(of items: [RowsInView.Item]) {
        let columns = fields.columnsOfRows
        var wanted = columns.isEmpty ? [] : items.map { request(for: .only(columns), of: $0.index) }
        let hasPane = !navigation.layout.previewText.isEmpty && !navigation.arrangement.isFullScreen
        if let selectedRow, hasPane || dialogue.mode.isAboutOneRow {
            wanted.append(request(for: recordWanted, of: selectedRow))
        }
        let missing = fields.inView.show(wanted, of: list.rows)
        ask(.fetchFields(missing))
    }

    mutating func take(_ result: Result<[Field], Failure>, for request: FieldRequest) {
        fields.inView.take(result, for: request)
        guard case .failure(let failure) = result else { return }
        dialogue.message = .error("the fields of row \(Format.count(request.row + 1)): \(failure)")
    }

    mutating func bringFieldsUpToDate() {
        checkNamesInOptions()
        // Whoever sorts by a score wants to see it.
        let sorted = [view.question.sort?.field].compactMap(\.self).filter { FieldRef.Own(rawValue: $0) == nil }
        fields.resolve(view.shownFields.isEmpty && fields.showsSortField ? sorted : view.shownFields, in: list)
        navigation.arrangement.shownFieldCount = fields.shown.count
        navigation.arrangement.hasBeside = fields.beside != nil
        navigation.arrangement.hasLabels = !view.labels.isEmpty
    }

    private var recordWanted: WantedFields { dialogue.mode.isAboutOneRow ? .all : .cheap }

    private func request(for wanted: WantedFields, of row: RowIndex) -> FieldRequest {
        let timing = list.rows.fieldTiming
        return FieldRequest(row: row, wanted: wanted, isListWhole: list.hasEnded || !timing.contains(.atTheEnd))
    }

    private mutating func checkNamesInOptions() {
        guard !fields.hasCheckedOptions, list.rows.count > fields.checkedCount || list.hasEnded else { return }
        guard list.rows.count > 0 else { return }
        fields.checkedCount = list.rows.count
        let names = (options.view.shownFields ?? []) + [options.besideField].compactMap(\.self) + options.printedFields
        do {
            let lookup = try Schema.lookUp(names, in: list.rows, hasEnded: list.hasEnded, needsKinds: false)
            fields.hasCheckedOptions = lookup.isFinal
        } catch {
            fields.hasCheckedOptions = true
            refuse(error)
        }
    }
}
