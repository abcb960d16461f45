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
        package var shuffleSeed: Int?
        /// 0 is off.
        package var screensAhead: Int = 0
        package var policy: Policy = .cancel
        /// Whether a list that gave no rows is worth another try, as one from a server is.
        package var canReloadList: Bool = false
        /// In the demo, the policy can be switched at any time.
        package var isDemo: Bool = false

        package init() {}
    }

    package let options: Options
    package internal(set) var list: ListProgress = ListProgress()
    package internal(set) var order: RowOrder
    package internal(set) var navigation: Navigation = Navigation()
    package internal(set) var rowsInView: RowsInView = RowsInView()
    package internal(set) var marks: MarksState = MarksState()
    package internal(set) var saving: SavingState = .closed
    package internal(set) var dialogue: Dialogue = Dialogue()
    package internal(set) var filter: Filter
    package internal(set) var isDone: Bool = false
    package internal(set) var lookAhead: LookAhead
    var rowsAhead: RowsInView = RowsInView()
    /// The number of a row that the user has gone to, and that a list which pauses has yet to reach.
    var destination: Int?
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
        order = RowOrder(seed: options.shuffleSeed)
        filter = options.filter
        lookAhead = LookAhead(screens: options.screensAhead)
        knowsOfLookingAhead = lookAhead.isOn
        policy = options.policy
        navigation.arrangement.isGrid = options.startsAsGrid
    }

    /// There is none when no row is shown.
    package var selectedRow: RowIndex? {
        guard navigation.viewport.count > 0 else { return nil }
        return order.row(at: navigation.viewport.selected)
    }

    package mutating func update(_ event: BrowserEvent) -> [Effect] {
        take(event)
        bringOrderUpToDate()
        approachDestination()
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
        case .orderFound(let answer): take(answer)
        case .tallied(let tally): narrowToNextScope(by: tally)
        case .marksOffered(let count): marks.offeredCount = count
        case .marksRestored(let rows, let position): marks.restore(rows, position: position)
        case .marksNotice(let notice): showNotice(aboutMarks: notice)
        case .marksWriting(let failure): take(writingFailure: failure)
        case .saveChanged(let status): take(status)
        case .saveRefused(let failure):
            saving = .closed
            dialogue.message = .error(failure.description)
        case .policySwitched(let newPolicy): policy = newPolicy
        case .viewChecked(let isLoaded, let now):
            searchClock.tick(isSearching: order.isSearching, at: now)
            mentionLookingAheadIfItWouldHelp(viewIsLoaded: isLoaded, at: now)
        case .news(let message): dialogue.message = message
        case .caughtUp:
            offerEarlierMarks()
            goToRestoredPosition()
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
        list = progress
        if list.fatalFailure != nil, !options.canReloadList { isDone = true }
    }
}
