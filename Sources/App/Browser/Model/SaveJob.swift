import Catalog
import Formats
import Pipeline
import Support
import Terminal

/// A save that runs behind the list, on queues of its own, so that scrolling cannot cancel it.
final class SaveJob {
    let saver: Saver
    let table: RowTable
    private let total: Int
    private var waiting: ArraySlice<RowIndex>
    private var savedCount: Int = 0
    private var failures: (count: Int, first: String) = (0, "")
    private var isCancelled: Bool = false
    private(set) var isOver: Bool = false

    init(saver: Saver, rows: [RowIndex], of table: RowTable) {
        (self.saver, self.table, total, waiting) = (saver, table, rows.count, rows[...])
    }

    var fraction: Double { Double(savedCount + failures.count) / Double(max(1, total)) }

    var summary: StyledText {
        var text = StyledText(
            "\(isCancelled ? "cancelled: " : "")\(Format.count(savedCount)) of \(Format.count(total)) saved in \(saver.folder)",
            isOver && savedCount == total ? .good : .plain)
        if failures.count > 0 {
            text += StyledText("; \(Format.count(failures.count)) failed, first \(failures.first)", .bad)
        }
        return text
    }

    func update() {
        for report in saver.takeReports() {
            guard case .failed(let reason) = report.ending else {
                savedCount += 1
                continue
            }
            failures = (failures.count + 1, failures.count > 0 ? failures.first : "row \(report.index + 1): \(reason)")
        }
        if saver.cannotWrite { cancel() }
        while saver.hasRoom, let index = waiting.popFirst() { saver.add(table[index], at: index) }
        isOver = waiting.isEmpty && saver.isIdle
    }

    func cancel() {
        guard !isOver else { return }
        (waiting, isCancelled) = ([], true)
        saver.cancel()
    }

    func stop() {
        cancel()
        saver.finishWriting()
    }
}
