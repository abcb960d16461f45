import Batch
import Catalog
import Events
import Formats
import Support

/// What `inview check` says of its checker's work: a line of JSON for each row, or with `--print`, the rows that pass.
final class CheckBatch: BatchJob {
    /// Some chosen rows, with what it takes to print those that pass.
    private struct Printable {
        let chosen: ChosenRows
        let listed: ListedTexts
        var unreportedCount: Int = 0
    }

    /// Rows that wait to be printed hold all that was read with them, however little of that was chosen.
    private static let heldLimit: Int = 32_000_000

    let outlivesItsReader: Bool = false
    let obstacle: Failure? = nil
    private let checker: Checker
    private let line: ReportLine
    private var printer: RowPrinter
    /// With `--print`, the oldest first.
    private var held: [Printable] = []
    private var heldBytes: Int = 0
    private var wasCancelled: Bool = false

    init(_ checker: Checker, isWhole: Bool, printer: RowPrinter) {
        self.checker = checker
        self.printer = printer
        line = ReportLine(isWhole: isWhole)
    }

    var hasRoom: Bool { checker.hasRoom && (heldBytes < Self.heldLimit || held.count <= 1) }
    var isIdle: Bool { checker.isIdle }
    var nextCheck: Seconds? { checker.nextCheck }
    var endedCount: Int { checker.endedCount }
    var hasFailures: Bool { checker.summary.failedCount > 0 }
    var activity: Activity { checker.activity }

    func name(of attempt: RowAttempt) -> String { checker.name(of: attempt) }

    func add(_ position: Int, of chosen: ChosenRows) throws {
        guard chosen.isOwn(position) else { return }
        let (row, index) = try chosen.row(at: position)
        checker.add(row, at: index)
        guard printsRows else { return }
        if held.last?.chosen.rows.firstIndex != chosen.rows.firstIndex {
            let listed = try ListedTexts(of: chosen.printed, at: chosen.ownIndices, in: chosen.rows.source)
            held.append(Printable(chosen: chosen, listed: listed))
            heldBytes += chosen.memoryCost
        }
        held[held.count - 1].unreportedCount += 1
    }

    func takeLines() throws -> [BatchLine] {
        try checker.takeReports().flatMap { report in
            printsRows ? try printedLines(for: report) : [.data(try line.bytes(for: report))]
        }
    }

    func cancel() {
        wasCancelled = true
        checker.cancel()
    }

    func finish() -> [String] {
        (wasCancelled ? ["stopped before the end of the list"] : []) + checker.summary.lines
    }

    private var printsRows: Bool { printer.names != nil }

    private func printedLines(for report: Checker.Report) throws -> [BatchLine] {
        let chosen = held[0].chosen
        let listed = held[0].listed
        held[0].unreportedCount -= 1
        if held[0].unreportedCount == 0 { heldBytes -= held.removeFirst().chosen.memoryCost }
        if case .failure(let failure) = report.picture {
            return [.failure(of: report.row, at: report.index, reason: failure.description)]
        }
        var lines: [BatchLine] = []
        try printer.spell(
            [report.index - chosen.rows.firstIndex], of: chosen.rows, fields: chosen.printed, listed: listed
        ) {
            lines.append(.data($0))
        }
        return lines
    }
}
