import BrowserModel
import Catalog
import Pipeline
import Platform
import ScreenBasics
import Support
import Terminal

/// The thin shell around `BrowserModel`: it turns what happens into events, and performs the effects that come back.
package final class Browser: Screen {
    let settings: BrowserSettings
    let wakeUp: WakeUp
    let pipeline: Pipeline
    let listFeed: ListFeed
    let marksLink: MarksLink
    let searcher: Searcher
    let commandRunner: CommandRunner
    private let player: Player
    private var rowFetcher: RowFetcher
    private let fieldFetcher: FieldFetcher
    private let saver: BackgroundSaver
    private let opener: Opener = Opener()
    private(set) var model: BrowserModel
    /// Until the terminal is at hand.
    private var textToCopy: String?
    private var extras: BrowserView.Extras = BrowserView.Extras()

    package init(settings: BrowserSettings) throws {
        self.settings = settings
        model = BrowserModel(options: settings.modelOptions)
        wakeUp = try WakeUp()
        marksLink = try MarksLink(settings: settings, wakeUp: wakeUp)
        listFeed = ListFeed(settings: settings, wakeUp: wakeUp)
        pipeline = Pipeline(settings: settings.pipeline, wakeUp: wakeUp) { settings.trace?.record($0) }
        player = Player(bytes: pipeline.queues.bytes, wakeUp: wakeUp)
        rowFetcher = RowFetcher(wakeUp: wakeUp)
        fieldFetcher = FieldFetcher(wakeUp: wakeUp)
        searcher = Searcher(wakeUp: wakeUp)
        commandRunner = CommandRunner(wakeUp: wakeUp)
        saver = BackgroundSaver(beside: pipeline, wakeUp: wakeUp)
        if settings.isDemo { extras.scoreboard = Scoreboard(policy: pipeline.policy) }
    }

    package var isDone: Bool { model.isDone }

    package var nextUpdate: Seconds? {
        if pipeline.policy.blocksScreen, pipeline.backlog > 0 { return extras.now }
        var times: [Seconds] = []
        if let start = pipeline.nextStart { times.append(start) }
        if let check = saver.job?.nextCheck { times.append(check) }
        if let retry = marksLink.nextRetry { times.append(retry) }
        if let frame = player.nextUpdate { times.append(frame) }
        if changesWithTime { times.append(extras.now + StyledText.spinnerStep) }
        return times.min()
    }

    package func handle(_ input: Input) {
        send(.input(input))
    }

    package func update(in terminal: Terminal) throws {
        extras.now = Uptime.now
        extras.graphicsSummary = terminal.graphicsChoice.summary
        send(.screenMeasured(terminal.size, terminal.display))
        if try listFeed.takeUpdates() { send(.listChanged(listFeed.progress)) }
        for arrival in rowFetcher.takeArrivals() { send(.rowFetched(arrival.index, arrival.result)) }
        send(fieldFetcher.takeEvents())
        send(try marksLink.takeEvents())
        marksLink.retryIfDue(at: extras.now)
        send(searcher.takeEvents())
        send(saver.takeEvents())
        send(opener.takeEvents())
        send(commandRunner.takeEvents())
        send(.caughtUp)
        measurePreview()
        let wasHoldingInput = model.holdsInput
        send(.viewChecked(isLoaded: pipeline.isSettled, at: extras.now))
        // Time alone may have let held keys through.
        if wasHoldingInput, !model.holdsInput { send(.caughtUp) }
        keepScore(at: extras.now)
        listFeed.want(rowCount: marksLink.isLookingForRows ? .max : model.rowsWanted)
        extras.updateDraft(for: model, from: pipeline)
        play(in: terminal)
        if let hiddenCount = extras.updatePage(for: model) { send(.pageMeasured(hiddenCount: hiddenCount)) }
        if let text = textToCopy.take() { terminal.copy(text) }
        if pipeline.policy.blocksScreen { try blockUntilAttemptEnds(in: terminal) }
    }

    package func draw(on canvas: inout Canvas) {
        let view = BrowserView(model: model, pipeline: pipeline, save: saver.job, title: settings.title, extras: extras)
        view.draw(on: &canvas)
    }

    func send(_ events: [BrowserEvent]) {
        for event in events { send(event) }
    }

    func send(_ event: BrowserEvent) {
        for effect in model.update(event) { perform(effect) }
    }

    func stopWork() {
        saver.job?.stop()
        player.stop()
        pipeline.stop()
    }

    private func perform(_ effect: Effect) {
        switch effect {
        case .show(let requests, let ahead): pipeline.show(requests, ahead: ahead)
        case .fetchRows(let indices): rowFetcher.fetch(indices, from: model.list.rows)
        case .fetchFields(let requests): fieldFetcher.fetch(requests, from: model.list.rows)
        case .repick(let pick): repick(pick)
        case .retry(let keys): pipeline.retry(keys)
        case .reloadList: listFeed.startAgain()

        case .search(let question): searcher.answer(question)
        case .cancelSearch: searcher.cancel()
        case .takeTally: send(.tallied(pipeline.tally))
        case .replay(let input): send(.input(input))

        case .keepMarks(let update): marksLink.keep(update)
        case .restoreOfferedMarks: marksLink.answerOffer(restoring: true)
        case .discardOfferedMarks: marksLink.answerOffer(restoring: false)

        case .startSave(let folder, let rows): send(saver.start(rows, of: model.list.rows, into: folder))
        case .cancelSave: saver.job?.cancel()
        case .closeSave: saver.close()
        case .copy(let text): textToCopy = text
        case .open(let row, let index): send(opener.open(row, hasLoaded: pipeline.tally.loaded.contains(index)))
        case .run(let userKey, let rows): send(commandRunner.run(userKey.command, on: rows, of: model.numberedRows))

        case .switchToNextPolicy:
            pipeline.switchPolicy(to: pipeline.policy.next, afresh: settings.isDemo)
            extras.scoreboard?.beginTurn(of: pipeline.policy, at: model.navigation.placesOnScreen)
            send(.policySwitched(pipeline.policy))
        case .freezeInspector:
            extras.frozenInspector = Inspector(
                of: pipeline, selected: model.selectedRow, scoreboard: extras.scoreboard, now: extras.now)
        }
    }

    /// Nothing that was on its way for the old pictures may arrive among the new.
    private func repick(_ pick: FieldPick) {
        pipeline.forgetPictures()
        rowFetcher.fetch([], from: model.list.rows)
        rowFetcher = RowFetcher(wakeUp: wakeUp)
        listFeed.pick = pick
        send(.listChanged(listFeed.progress))
    }

    /// A zoom can be worked out only from the picture's size.
    private func measurePreview() {
        let size = model.previewRequest.flatMap { pipeline.picture(for: $0.key) }?.info.size
        guard size != model.zoom.pictureSize else { return }
        send(.previewMeasured(size))
        if model.zoom.isOn { send(.caughtUp) }
    }

    private func play(in terminal: Terminal) {
        let request = terminal.hasLeftView ? nil : model.playingRequest
        player.show(request, still: request.flatMap { pipeline.status(of: $0).picture })
        player.advance(at: extras.now, timeOnLine: terminal.time(forFrame:))
        extras.frame = player.frame
        extras.hindrance = player.hindrance
    }

    private func keepScore(at now: Seconds) {
        let places = model.navigation.placesOnScreen
        extras.scoreboard?.watch(places, isLoaded: pipeline.areRowsSettled, activity: pipeline.activity, at: now)
    }

    /// Whether the screen changes with time alone. If not, the process sleeps.
    private var changesWithTime: Bool {
        let lanesGrow = model.navigation.arrangement.showsInspector && !pipeline.activity.open.isEmpty
        let awaitsFirstRow = !model.list.hasEnded && model.navigation.viewport.count == 0
        return lanesGrow || awaitsFirstRow || !pipeline.isSettled || opener.isWatching || model.holdsInput
    }

    /// The `blocking` policy: no key is read until the row's work is over.
    private func blockUntilAttemptEnds(in terminal: Terminal) throws {
        guard pipeline.hasAttempts, !isDone else { return }
        try terminal.present(self)
        try pipeline.waitForAttempts { _ = try terminal.wait(for: wakeUp, until: nil, readingInput: false) }
        extras.now = Uptime.now
        // The wait may have swallowed a ring that was about something else.
        wakeUp.ring()
    }
}
