import Catalog
import Formats
import Graphics
import Imaging
import Marks
import Pipeline
import Platform
import ScreenBasics
import Support
import Terminal

/// The screen that shows a list. Keys change its model; after each change it tells the pipeline what is in view.
package final class Browser: Screen {
    /// What the next key means.
    enum Mode: Equatable {
        case browsing, help
        case typing(Prompt)
        case asking(Question)
    }

    let settings: BrowserSettings
    let pipeline: Pipeline
    let order: RowOrder
    /// The demo has none: its addresses mean nothing once it has ended.
    let keeper: MarkKeeper?
    let wakeUp: WakeUp
    var list: ListState
    var viewport: Viewport = Viewport()
    var arrangement: Arrangement = Arrangement()
    var mode: Mode = .browsing
    var filter: Filter
    var marking: Marking = Marking()
    var tally: Tally = Tally()
    /// Rows whose small version failed, and which use the picture itself instead.
    var deadThumbnails: RowSet = RowSet()
    var saving: SaveJob?
    var frozenInspector: Inspector?
    /// Shown until the next key.
    var message: StyledText?
    var toCopy: String?
    var openers: [Child] = []
    var watchesOpenersUntil: Seconds = 0
    /// Keys that came while a search was running. They must act on its result, not on the rows before it.
    var heldInput: [Input] = []
    var hasHadInput: Bool = false
    var items: [Item] = []
    var preview: Preview?
    package internal(set) var isDone: Bool = false
    private(set) var display: Display = Display(colors: .none, isUnicode: true)
    private(set) var graphicsSummary: String = ""
    private(set) var screenSize: CellSize = CellSize(columns: 80, rows: 24)
    private(set) var now: Seconds = 0

    package init(settings: BrowserSettings) throws {
        self.settings = settings
        filter = settings.filter
        arrangement.isGrid = settings.startsAsGrid
        wakeUp = try WakeUp()
        keeper =
            settings.isDemo ? nil : try MarkKeeper(path: settings.marksPath, sources: settings.sources, wakeUp: wakeUp)
        order = RowOrder(seed: settings.shuffleSeed, wakeUp: wakeUp)
        list = ListState(loader: ListLoader(settings.sources, reader: settings.reader, wakeUp: wakeUp))
        pipeline = Pipeline(settings: settings.pipeline, wakeUp: wakeUp) { settings.trace?.record($0) }
    }

    /// Runs until the user quits, and hands the marks to `deliver`. Unless that succeeds, they stay on disk.
    /// Returns what could not be read or kept.
    package func run(deliver: (RowSet, RowTable) throws -> Void) throws -> [Failure] {
        let ending = Result {
            try runScreen()
            keepMarks()
            keeper?.waitForDisk()
            takeMarkNews()
            try deliver(marking.rows, list.rows)
        }
        keepMarks()
        let unkept = keeper?.close(werePrinted: (try? ending.get()) != nil)
        try ending.get()
        return list.failures + [unkept].compactMap(\.self)
    }

    package var nextUpdate: Seconds? {
        if pipeline.scheduler.policy.blocksScreen, pipeline.scheduler.backlog > 0 { return now }
        let isSpinning =
            (arrangement.showsInspector && !pipeline.activity.open.isEmpty) || (list.isLoading && viewport.count == 0)
            || wants.contains { !pipeline.status(of: $0).isSettled } || (!openers.isEmpty && now < watchesOpenersUntil)
        return [pipeline.scheduler.nextStart, isSpinning ? now + StyledText.spinnerStep : nil].compactMap(\.self).min()
    }

    package func update(in terminal: Terminal) throws {
        now = Uptime.now
        (screenSize, display, graphicsSummary) = (terminal.size, terminal.display, terminal.graphicsChoice.summary)
        try takeListUpdates()
        takeMarkNews()
        updateOrder()
        replayHeldInput()
        toCopy.take().map(terminal.copy)
        updateSaving()
        updateOpeners()
        keepMarks()
        showWhatIsInView()
        if pipeline.scheduler.policy.blocksScreen, pipeline.scheduler.hasAttempts, !isDone {
            try terminal.present(self)
            try pipeline.waitForAttempts { _ = try terminal.wait(for: wakeUp, until: nil, readingInput: false) }
            now = Uptime.now
            wakeUp.ring()  // The wait may have swallowed a ring that was about something else.
        }
    }

    var inspector: Inspector {
        frozenInspector ?? Inspector(of: pipeline, selected: selectedRow.map { WorkKey(row: $0) }, now: now)
    }

    private func runScreen() throws {
        defer {
            saving?.stop()
            pipeline.stop()
        }
        // A file that cannot be read should say so without the screen flashing up, and one with a stored position
        // should open there.
        let deadline = Uptime.now + 0.25
        while list.isLoading, list.rows.count == 0 || settings.marksPath != nil,
            !settings.sources.contains(where: \.maybeSlow),
            Uptime.now < deadline
        {
            wakeUp.wait(until: deadline)
            try takeListUpdates()
        }
        if settings.marksPath != nil {
            keepMarks()
            keeper?.waitForDisk()
        }
        if list.fatalFailure == nil { try Terminal.run(self, graphics: settings.graphics, wakeUp: wakeUp) }
        if let failure = list.fatalFailure { throw failure }
    }

    private func takeListUpdates() throws {
        let before = (rows: list.rows.count, notices: list.notices.count, failures: list.failures.count)
        list.takeUpdates()
        if list.rows.count > before.rows { try settings.checkPrintable(list.rows) }
        if list.notices.count > before.notices { message = StyledText(list.notices.joined(separator: "; ")) }
        if list.failures.count > before.failures, list.rows.count > 0 {
            message = list.failures.last.map { StyledText($0.description, .bad) }
        }
        if list.fatalFailure != nil, !list.canRetry { isDone = true }
    }
}
