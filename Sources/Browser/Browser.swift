import Graphics
import Imaging
import Operations
import PhotoLists
import Pipeline
import Platform
import Support
import Terminal

package struct BrowserSettings {
    package var title: String = ""
    package var sources: [Source] = []
    package var reader: ListReader = ListReader()
    package var pipeline: PipelineSettings = PipelineSettings()
    package var filter: Filter = .none
    package var trace: TraceFile?
    /// In the demo, the policy can be switched at any time, and the rows then start afresh.
    package var isDemo: Bool = false

    package init() {}
}

/// The screen that shows a list. Keys change its model; after each change it tells the pipeline what is in view.
package final class Browser: Screen {
    enum Mode { case browsing, help }

    /// A row in view.
    struct Item {
        let index: RowIndex
        let row: Row
        let want: Want
    }

    let settings: BrowserSettings
    let pipeline: Pipeline
    var list: ListState
    var viewport: Viewport = Viewport()
    var mode: Mode = .browsing
    var filter: Filter
    var rowHeight: Int = 3
    var showsInspector: Bool = false
    var frozenInspector: Inspector?
    package internal(set) var isDone: Bool = false
    private(set) var display: Display = Display(colors: .none, isUnicode: true)
    private(set) var screenSize: CellSize = CellSize(columns: 80, rows: 24)
    private(set) var items: [Item] = []
    private(set) var now: Seconds = 0
    private let wakeUp: WakeUp

    package init(settings: BrowserSettings) throws {
        self.settings = settings
        filter = settings.filter
        wakeUp = try WakeUp()
        list = ListState(loader: ListLoader(settings.sources, reader: settings.reader, wakeUp: wakeUp))
        pipeline = Pipeline(settings: settings.pipeline, wakeUp: wakeUp) { settings.trace?.record($0) }
    }

    /// Returns when the user quits. Throws if there was nothing to show, or a signal ended it.
    package func run() throws {
        defer { pipeline.stop() }
        // A file that cannot be read should say so without the screen flashing up.
        let deadline = Uptime.now + 0.25
        while list.isLoading, list.rows.count == 0, !settings.sources.contains(where: \.maybeSlow),
            Uptime.now < deadline
        {
            wakeUp.wait(until: deadline)
            list.takeUpdates()
        }
        if list.fatalFailure == nil { try Terminal.run(self, wakeUp: wakeUp) }
        if let failure = list.fatalFailure { throw failure }
    }

    var layout: Layout {
        Layout(size: screenSize, rowHeight: rowHeight, display: display, showsInspector: showsInspector)
    }

    var selectedItem: Item? { items.first { $0.index == viewport.selected } }

    var inspector: Inspector { frozenInspector ?? Inspector(of: pipeline, selected: selectedItem?.want.key, now: now) }

    package var nextUpdate: Seconds? {
        if pipeline.scheduler.policy.blocksScreen, pipeline.scheduler.backlog > 0 { return now }
        let isSpinning =
            (showsInspector && !pipeline.activity.open.isEmpty) || (list.isLoading && list.rows.count == 0)
            || items.contains { !pipeline.status(of: $0.want).isSettled }
        return [pipeline.scheduler.nextStart, isSpinning ? now + StyledText.spinnerStep : nil].compactMap(\.self).min()
    }

    package func handle(_ input: Input) {
        guard case .key(let key) = input else { return }
        if mode == .help {
            mode = .browsing
        } else if list.fatalFailure != nil {
            if key == "r" { list = ListState(loader: list.loader) }
            isDone = key == "q"
        } else {
            KeyBinding.all.first { $0.keys.contains(key) }?.perform(self)
        }
        arrange()
    }

    package func update(in terminal: Terminal) throws {
        now = Uptime.now
        (screenSize, display) = (terminal.size, terminal.display)
        list.takeUpdates()
        if list.fatalFailure != nil, !list.canRetry { isDone = true }
        arrange()
        let selected = viewport.selected
        pipeline.show((items.filter { $0.index == selected } + items.filter { $0.index != selected }).map(\.want))
        if pipeline.scheduler.policy.blocksScreen, pipeline.scheduler.hasAttempts, !isDone {
            try terminal.present(self)
            try pipeline.waitForAttempts { _ = try terminal.wait(for: wakeUp, until: nil, readingInput: false) }
            now = Uptime.now
        }
    }

    /// Works out which rows are in view.
    private func arrange() {
        let layout = layout
        viewport.fit(count: list.rows.count, lines: layout.lines, columns: 1)
        let look = Look(box: layout.thumbnail, filter: filter, display: display)
        let known = Dictionary(uniqueKeysWithValues: items.map { ($0.index, $0.row) })
        items = viewport.visible.map { index in
            let row = known[index] ?? list.rows[index]
            return Item(
                index: index, row: row, want: Want(key: WorkKey(row: index), location: row.thumbnail, look: look))
        }
    }
}
