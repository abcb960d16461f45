import Platform
import Saving
import Support
import Terminal

/// The running jobs and a bar for the whole, redrawn in place on standard error if that is a terminal.
struct SaveProgress {
    var total: Int = 0
    var isListing: Bool = true
    private(set) var failed: Int = 0
    private var saved: Int = 0
    private var wereThere: Int = 0
    private var skipped: Int = 0
    private let isShown: Bool = Descriptor.standardError.isTerminal && System.variable("TERM") != "dumb"
    private var linesDrawn: Int = 0
    private var lastDraw: Seconds = 0

    init() {
        if isShown { _ = System.adoptLocale() }
    }

    var nextDraw: Seconds? { isShown && lastDraw > 0 ? lastDraw + StyledText.spinnerStep : nil }

    var summary: String {
        let others = [(wereThere, "already there"), (failed, "failed"), (skipped, "skipped as failed before")].filter {
            $0.0 > 0
        }
        return ([(saved, "saved")] + others).map { "\(Format.count($0)) \($1)" }.joined(separator: ", ")
    }

    mutating func count(_ ending: Saver.Ending) {
        switch ending {
        case .saved: saved += 1
        case .alreadyThere: wereThere += 1
        case .failed: failed += 1
        case .skipped: skipped += 1
        }
    }

    mutating func draw(_ saver: Saver) {
        guard isShown, linesDrawn == 0 || Uptime.now >= lastDraw + StyledText.spinnerStep else { return }
        let window = WindowSize(of: .standardError)
        let running = saver.activity.runningLanes
        var lines = running.prefix(((window?.rows ?? 24) - 2).clamped(to: 0...8)).map { lane in
            "  " + .progressBar(lane.progress.fraction ?? 0, width: 12)
                + " \(saver.name(of: lane.attempt).prefix(200))"
        }
        let done = saved + wereThere + failed + skipped
        let fraction = Double(done) / Double(max(1, total))
        lines.append(
            .progressBar(fraction, width: 24)
                + " \(Format.percent(fraction)) · \(Format.count(done)) of \(Format.count(total))\(isListing ? "+" : "") · \(Format.bytes(saver.activity.bytesReceived))"
        )
        let text = lines.map { $0.truncated(to: (window?.columns ?? 80) - 1).string + "\u{1B}[K\n" }.joined()
        try? Descriptor.standardError.write((linesDrawn > 0 ? "\u{1B}[\(linesDrawn)F" : "") + text + "\u{1B}[J")
        (linesDrawn, lastDraw) = (lines.count, Uptime.now)
    }

    mutating func erase() {
        if linesDrawn > 0 { try? Descriptor.standardError.write("\u{1B}[\(linesDrawn)F\u{1B}[J") }
        linesDrawn = 0
    }
}
