import Catalog
import Imaging
import Requests
import Support

/// All that the browser knows, as a value: an event goes in, and the new state and a list of effects come out.
///
/// It has no threads, files or terminal. How each row's picture is getting on is the scheduler's to know, not this.
package struct BrowserModel: Sendable {
    /// What the command line decides.
    package struct Options: Sendable {
        package var filter: Filter = .none
        package var startsAsGrid: Bool = false
        package var view: ViewOptions = ViewOptions()
        package var besideField: String?
        /// Those that will be printed. They are looked for early, so that nobody marks in vain.
        package var printedFields: [String] = []
        package var userKeys: [UserKey] = []
        /// Whether a `viewRestored` will come.
        package var hasMarksFile: Bool = false
        /// Those fields of a record that could be its picture.
        package var possiblePictures: @Sendable ([Field]) -> [Field] = { _ in [] }
        /// 0 is off.
        package var screensAhead: Int = 0
        package var policy: Policy = .cancel
        /// Whether a list that gave no rows is worth another try, as one from a server is.
        package var canReloadList: Bool = false
        /// As a file's is.
        package var listIsSureToEnd: Bool = false
        /// In the demo, the policy can be switched at any time.
        package var isDemo: Bool = false

        package init() {}
    }

    package let options: Options
    package internal(set) var list: ListProgress = ListProgress()
    package internal(set) var order: RowOrder
    /// As it is kept with the marks. Its question is the last that was understood, and `order` has the one in force.
    package internal(set) var view: SavedView
    package internal(set) var fields: FieldsState
    package internal(set) var navigation: Navigation = Navigation()
    package internal(set) var zoom: Zoom = Zoom()
    var zoomedRow: RowIndex?
    package internal(set) var rowsInView: RowsInView = RowsInView()
    package internal(set) var marks: MarksState = MarksState()
    package internal(set) var saving: SavingState = .closed
    package internal(set) var dialogue: Dialogue = Dialogue()
    package internal(set) var filter: Filter
    package internal(set) var isDone: Bool = false
    /// Why it is done, if the command line asked for something that the list does not have.
    package internal(set) var refusal: BadQuestion?
    package internal(set) var lookAhead: LookAhead
    var rowsAhead: RowsInView = RowsInView()
    /// The number of a row that the user has gone to, and that a list which pauses has yet to reach.
    var destination: Int?
    var asking: Asking = .nothing
    /// Such as that some values were no numbers.
    package internal(set) var remarksOnQuestion: [String] = []
    /// For ↑ in the prompt, once Esc has cleared it.
    var lastCondition: String = ""
    var searchClock: SearchClock = .idle
    var waitingStreak: WaitingStreak = WaitingStreak()
    /// Someone who has used it, or has been told of it, is not told again.
    var knowsOfLookingAhead: Bool
    /// As the pipeline last said.
    private(set) var policy: Policy
    /// Those of the event that is being handled.
    private var effects: [Effect] = []

    package init(options: Options) {
        self.options = options
        view = options.view.withNothingSaved
        order = RowOrder(seed: view.seed)
        fields = FieldsState(besideName: options.besideField)
        filter = options.filter
        lookAhead = LookAhead(screens: options.screensAhead)
        knowsOfLookingAhead = lookAhead.isOn
        policy = options.policy
        navigation.arrangement.isGrid = options.startsAsGrid
        marks.isRestoring = options.hasMarksFile
        if options.hasMarksFile { marks.keptView = .beingRead }
        askAtStart(view.question, as: .onCommandLine)
        // It is worth keeping only once it has been understood.
        view.question = Question()
    }

    /// There is none when no row is shown.
    package var selectedRow: RowIndex? {
        guard navigation.viewport.count > 0 else { return nil }
        return order.row(at: navigation.viewport.selected)
    }

    package mutating func update(_ event: BrowserEvent) -> [Effect] {
        take(event)
        bringFieldsUpToDate()
        bringOrderUpToDate()
        goToRestoredPosition()
        approachDestination()
        dropZoomIfItHasLeft()
        releaseHeldInput()
        let asked = effects
        effects = []
        return asked
    }

    mutating func ask(_ effect: Effect) {
        effects.append(effect)
    }

    private mutating func take(_ event: BrowserEvent) {
        switch event {
        case .input(let input): handle(input)
        case .screenMeasured(let size, let display): navigation.setScreen(size: size, display: display)
        case .listChanged(let progress): take(progress)
        case .rowFetched(let index, let result): rowsInView.take(result, at: index)
        case .fieldsFetched(let request, let result): take(result, for: request)
        case .pageMeasured(let count): dialogue.scroll.fit(hiddenCount: count)
        case .previewMeasured(let size): zoom.pictureSize = size
        case .orderFound(let answer): take(answer)
        case .tallied(let tally): narrowToNextScope(by: tally)
        case .marksOffered(let count): marks.offeredCount = count
        case .viewRestored(let saved): restore(saved)
        case .marksRestored(let earlier, let position): restore(earlier, position: position)
        case .restorationEnded(let notice):
            marks.isRestoring = false
            if let notice { showNotice(aboutMarks: notice) }
        case .marksWriting(let failure): take(writingFailure: failure)
        case .saveChanged(let status): take(status)
        case .saveRefused(let failure):
            saving = .closed
            dialogue.message = .error(failure.description)
        case .policySwitched(let newPolicy): policy = newPolicy
        case .viewChecked(let isLoaded, let now):
            searchClock.tick(isSearching: isWorkingOutOrder, at: now)
            mentionLookingAheadIfItWouldHelp(viewIsLoaded: isLoaded, at: now)
        case .news(let message): dialogue.message = message
        case .caughtUp:
            offerEarlierMarks()
            keepMarksIfChanged()
            showWhatIsInView()
        case .caughtUpOffScreen: keepMarksIfChanged()
        }
    }

    private mutating func take(_ progress: ListProgress) {
        if progress.notices.count > list.notices.count {
            dialogue.message = .remark(progress.notices.joined(separator: "; "))
        }
        // A failure is not shown on an empty list, so one that came before the first row is still news.
        let failuresShown = list.rows.count > 0 ? list.failures.count : 0
        if progress.failures.count > failuresShown, progress.rows.count > 0, let latest = progress.failures.last {
            dialogue.message = .error(latest.description)
        }
        // A picked field may be one of those that come at the end.
        let hasLateFields = progress.hasEnded && !list.hasEnded && progress.rows.fieldTiming.contains(.atTheEnd)
        let isPickOutdated = hasLateFields && !view.pick.isEmpty
        if isPickOutdated { ask(.repick(view.pick)) }
        if isPickOutdated || progress.repicking?.pick != list.repicking?.pick { forgetWhatRowsWere() }
        list = progress
        if list.fatalFailure != nil, !options.canReloadList { isDone = true }
    }
}
