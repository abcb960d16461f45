import Events
import Formats
import Saving
import Support

/// What `inview save` says of its saver's work.
final class SaveBatch: BatchJob {
    /// The files are the point.
    let outlivesItsReader: Bool = true
    private let saver: Saver
    private var saved: Int = 0
    private var alreadyThere: Int = 0
    private var failed: Int = 0
    private var skipped: Int = 0

    init(_ saver: Saver) {
        self.saver = saver
    }

    var hasRoom: Bool { saver.hasRoom }
    var isIdle: Bool { saver.isIdle }
    var nextCheck: Seconds? { saver.nextCheck }
    var endedCount: Int { saved + alreadyThere + failed + skipped }
    var hasFailures: Bool { failed > 0 }
    var obstacle: Failure? { saver.obstacle }
    var activity: Activity { saver.activity }

    func name(of attempt: RowAttempt) -> String { saver.name(of: attempt) }

    func add(_ position: Int, of chosen: ChosenRows) throws {
        let (row, index) = try chosen.row(at: position)
        if chosen.isOwn(position) { saver.add(row, at: index) } else { saver.passOver(row, at: index) }
    }

    func takeLines() -> [BatchLine] {
        var lines: [BatchLine] = []
        for report in saver.takeReports() {
            switch report.ending {
            case .saved(let path):
                saved += 1
                lines.append(Self.line(for: report, savedAt: path))
            case .alreadyThere(let path):
                alreadyThere += 1
                lines.append(Self.line(for: report, savedAt: path))
            case .failed(let reason):
                failed += 1
                lines.append(.failure(of: report.row, at: report.index, reason: reason))
            case .skipped: skipped += 1
            }
        }
        return lines
    }

    func cancel() {
        saver.cancel()
    }

    func finish() -> [String] {
        saver.finishWriting()
        var parts = ["\(Format.count(saved)) saved"]
        if alreadyThere > 0 { parts.append("\(Format.count(alreadyThere)) already there") }
        if failed > 0 { parts.append("\(Format.count(failed)) failed") }
        if skipped > 0 { parts.append("\(Format.count(skipped)) skipped as failed before") }
        return ["\(parts.joined(separator: ", ")) in \(saver.folder)"]
    }

    private static func line(for report: Saver.Report, savedAt path: String) -> BatchLine {
        .data(Array("\(report.row.address.harmless)\t\(path.harmless)\n".utf8))
    }
}
