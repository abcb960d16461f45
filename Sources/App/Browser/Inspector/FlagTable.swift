import Catalog
import Events
import Graphics
import Pipeline
import Requests
import Support
import Terminal

/// The four flags of the selected row's operations, and of the operation that was cancelled last.
struct FlagTable {
    /// A download and a filter.
    static let mostSelectedLines: Int = 2
    private static let labelWidth: Int = 13
    private static var columns: [(name: String, value: KeyPath<OperationFlags, Bool>)] {
        [
            ("isReady", \.isReady), ("isExecuting", \.isExecuting), ("isFinished", \.isFinished),
            ("isCancelled", \.isCancelled),
        ]
    }

    private let selectedRow: RowIndex?
    private let selected: [OperationFlags]
    /// Only the lines, since a frozen inspector must not keep an operation alive.
    private let cancelLines: [StyledText]

    init(of pipeline: Pipeline, selected row: RowIndex?) {
        selectedRow = row
        selected = row.map { pipeline.flags(of: WorkKey(row: $0)) } ?? []
        cancelLines = pipeline.lastCancel.map { Self.lines(for: $0, under: pipeline.policy) } ?? []
    }

    /// Without the selected row's lines.
    var leastHeight: Int { 1 + cancelLines.count }

    func lines(selectedLineCount count: Int) -> [StyledText] {
        if count == 0, let caption = cancelLines.first {
            return [caption, Self.heading(for: "")] + cancelLines.dropFirst()
        }
        // A heading over nothing would be worse than a lane less.
        let subject = selectedRow.map(Self.name) ?? ""
        return [Self.heading(for: subject)] + selectedLines(max(1, count)) + cancelLines
    }

    /// With room for only one operation, it is the one that the row is at.
    private func selectedLines(_ count: Int) -> [StyledText] {
        var shown = selected
        while shown.count > count, shown[0].isFinished { shown.removeFirst() }
        var lines = shown.prefix(count).map { Self.line("\($0.stage)", $0) }
        if lines.isEmpty { lines.append(StyledText(" has no operations now", .faint)) }
        while lines.count < count { lines.append("") }
        return lines
    }

    private static func name(of row: RowIndex) -> String { "row \(Format.count(row + 1))" }

    private static func heading(for subject: String) -> StyledText {
        let names = columns.map(\.name).joined(separator: " ")
        return StyledText(subject, .heading).padded(to: labelWidth) + StyledText(" \(names)  waits for", .faint)
    }

    private static func lines(for cancel: CancelledOperation, under policy: Policy) -> [StyledText] {
        let subject = StyledText("last cancelled: \(name(of: cancel.row))", .heading)
        return [
            subject + "  " + fate(of: cancel, under: policy), line("at cancel()", cancel.flagsAfterCancel),
            line("now", cancel.flagsNow),
        ]
    }

    private static func fate(of cancel: CancelledOperation, under policy: Policy) -> StyledText {
        let stage = cancel.flagsNow.stage
        guard cancel.hadStarted else { return StyledText("\(stage) never started") }
        guard policy.interruptsWork else {
            let verb = cancel.flagsNow.isFinished ? "ran to its end" : "runs on"
            return StyledText("\(stage) \(verb) all the same", .busy)
        }
        switch stage {
        case .download:
            return StyledText("download stopped \(cancel.progress.point)", cancel.progress.held > 0 ? .telling : .plain)
        case .filter: return StyledText("filter stopped", .telling)
        }
    }

    private static func line(_ label: String, _ operation: OperationFlags) -> StyledText {
        let cells = columns.map { column in
            let isSet = operation[keyPath: column.value]
            let styleIfSet: Style = column.value == \.isCancelled ? .telling : .bold
            return StyledText("\(isSet)", isSet ? styleIfSet : .faint).padded(to: column.name.count)
        }
        let start = StyledText(" " + label).padded(to: labelWidth + 1)
        return start + .joining(cells, with: " ") + "  \(operation.waitsFor)"
    }
}
