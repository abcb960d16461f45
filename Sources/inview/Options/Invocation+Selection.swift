import BrowserModel
import Catalog
import Formats
import Marks
import Support

/// Which rows `list`, `save` and `check` work on.
extension Invocation {
    func selection(printing printer: RowPrinter) throws -> Selection {
        var selection = Selection()
        selection.question = view.withNothingSaved.question
        selection.shard = shard
        selection.marked = marked
        selection.printed = printer.names ?? []
        selection.checkPrintable = { try printer.check($0) }

        let usesMarks = marked != .either || printer.printsMark || selection.question.isAboutMarks
        switch (marksPath, usesMarks) {
        case (let path?, true): selection.findMarks = findingMarks(at: path)
        case (nil, false): break
        case (nil, true):
            throw UsageError("--marked, --unmarked and mark go with --marks FILE; a list's own is field:mark")
        case (_?, false): throw UsageError("--marks FILE goes with --marked or --unmarked, or with the field mark")
        }
        return selection
    }

    func listReader(for purpose: ListOptions.Purpose, selecting selection: Selection) throws -> ListReader {
        var reader = try listReader(for: purpose)
        let printsListed = selection.printed.contains { FieldRef.Own(rawValue: $0) == nil }
        // The marks may be on pictures that were picked from another field.
        reader.options.asksAboutFields = printsListed || !selection.question.isEmpty || marksPath != nil
        return reader
    }

    private func findingMarks(at path: String) -> @Sendable (any RowSource, Bool) throws -> Selection.FoundMarks {
        let reader = MarksReader(path: path)
        return { list, isWhole in
            let found = try reader.markedRows(in: list, isWhole: isWhole)
            var notices: [String] = []
            if found.notFoundCount > 0 {
                let count = Format.count(found.notFoundCount, "mark")
                let changed = "the list has changed: \(count) not in it any more"
                notices.append(isWhole ? changed : "the list is incomplete: \(count) not found in what was read")
            }
            return Selection.FoundMarks(found.marks, pick: found.view.pick, notices: notices)
        }
    }
}
