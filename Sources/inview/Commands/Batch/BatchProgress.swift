import Platform
import Support
import Terminal

/// The running jobs and a bar for the whole, redrawn in place on standard error if that is a terminal.
struct BatchProgress {
    private static let mostJobLines: Int = 8
    /// No terminal shows more, and a name can be megabytes long.
    private static let longestName: Int = 200
    private static let eraseRestOfLine: String = "\u{1B}[K"
    private static let eraseRestOfScreen: String = "\u{1B}[J"

    var total: Int = 0
    var isListing: Bool = true
    private let isShown: Bool = Descriptor.standardError.isTerminal && System.variable("TERM") != "dumb"
    private var linesDrawn: Int = 0
    /// There is none until the first has been drawn.
    private(set) var nextDraw: Seconds?

    init() {
        if isShown { _ = System.adoptLocale() }
    }

    mutating func draw(_ job: any BatchJob) {
        guard isShown else { return }
        if linesDrawn > 0, let nextDraw, Uptime.now < nextDraw { return }
        let window = WindowSize(of: .standardError)
        let columns = window?.columns ?? 80
        let rows = window?.rows ?? 24
        let lines = jobLines(of: job, room: rows - 2) + [totalLine(of: job)]
        var text = moveBackUp
        for line in lines { text += line.truncated(to: columns - 1).string + Self.eraseRestOfLine + "\n" }
        try? Descriptor.standardError.write(text + Self.eraseRestOfScreen)
        linesDrawn = lines.count
        nextDraw = Uptime.now + StyledText.spinnerStep
    }

    mutating func erase() {
        guard linesDrawn > 0 else { return }
        try? Descriptor.standardError.write(moveBackUp + Self.eraseRestOfScreen)
        linesDrawn = 0
    }

    private var moveBackUp: String { linesDrawn > 0 ? "\u{1B}[\(linesDrawn)F" : "" }

    private func jobLines(of job: any BatchJob, room: Int) -> [StyledText] {
        job.activity.runningLanes.prefix(room.clamped(to: 0...Self.mostJobLines)).map { lane in
            let bar = StyledText.progressBar(lane.progress.fraction ?? 0, width: 12)
            return "  " + bar + " \(job.name(of: lane.attempt).prefix(Self.longestName))"
        }
    }

    private func totalLine(of job: any BatchJob) -> StyledText {
        let done = job.endedCount
        let fraction = Double(done) / Double(max(1, total))
        let counts = "\(Format.count(done)) of \(Format.count(total))" + (isListing ? "+" : "")
        let bytes = Format.bytes(job.activity.bytesReceived)
        return .progressBar(fraction, width: 24) + " \(Format.percent(fraction)) · \(counts) · \(bytes)"
    }
}
