import Bytes
import Events
import Graphics
import Platform
import Requests
import Support
import ViewportKit

/// Turns what is in view into pictures, by carrying out what the scheduler decides. For the screen's thread.
///
/// It does what `ViewportLoader` does, for a thread that sleeps in `poll` rather than on the main queue.
package final class Pipeline {
    /// A job's word on how far it has got.
    struct Report: Sendable {
        let attempt: Attempt<WorkKey>
        let request: PictureRequest
        let progress: Job<Rendition>.Progress
    }

    /// Stands for a failure that the user wants tried again. Until it has been, the row still counts as failed.
    struct AwaitsRetry: Error {}

    package let settings: PipelineSettings
    package let queues: WorkQueues
    package private(set) var policy: Policy
    /// The one owner of each row's fate: the state of its attempt, and its picture or its failure.
    private(set) var scheduler: ViewportScheduler<WorkKey, Rendition>
    /// Operations that are over stay filed for as long as their row is in view, where they can be inspected.
    private(set) var pending: PendingOperations<WorkKey> = PendingOperations()
    private(set) var budget: PictureBudget
    /// The most urgent first.
    private(set) var visible: [WorkKey] = []
    /// For the keys in view, and those that still have an attempt.
    private(set) var requests: [WorkKey: PictureRequest] = [:]
    private(set) var scrolling: Scrolling
    var ahead: AheadWork = AheadWork()
    let log: WorkLog
    let partials: PartialPictures
    private var jobs: RowJobs
    private let reports: Mailbox<Report>

    /// Without `bytes`, pictures come from the network and the disk. `observer` hears every event.
    package init(
        settings: PipelineSettings, bytes: (any Bytes)? = nil, wakeUp: WakeUp,
        observer: @escaping (OperationEvent) -> Void = { _ in }
    ) {
        self.settings = settings
        policy = settings.policy
        queues = WorkQueues(settings: settings, bytes: bytes)
        scheduler = ViewportScheduler(options: settings.policy.schedulerOptions(settle: settings.settle))
        budget = PictureBudget(bytes: settings.pictureBytes)
        scrolling = Scrolling(settle: settings.settle)
        log = WorkLog(wakeUp: wakeUp, observer: observer)
        jobs = RowJobs(queues: queues, events: log.events, filterDelay: settings.filterDelay)
        reports = Mailbox(waking: wakeUp)
        partials = PartialPictures(bytes: queues.bytes, wakeUp: wakeUp)
    }

    /// Says what is in view, the most urgent first. Call it whenever that changes or the wake-up rings.
    package func show(_ inView: [PictureRequest], ahead wanted: AheadRequests = .nothing) {
        takeReports()
        let now = Uptime.now
        let ready = inView.filter { isReady($0, among: inView) }
        for request in ready { remember(request) }
        log.noteScroll(from: visible, to: ready.map(\.key), policy: policy, state: scheduler.state)
        let settle = scrolling.hasJustScrolled(at: now) ? settings.settle : 0
        if !Set(visible).isSubset(of: ready.map(\.key)) { scrolling.noteScroll(at: now) }
        visible = ready.map(\.key)

        ahead.want(policy.takesShortcuts ? wanted : .nothing, beyond: visible, at: now)
        dropStaleWorkAhead(at: now)
        schedule(settle: settle, at: now)

        let aheadBefore = ahead.underWay
        giveWayOrGoAhead(of: inView, at: now)
        if ahead.underWay != aheadBefore { schedule(settle: 0, at: now) }

        letGoOfWhatIsOver()
        orderWaitingWork()
        takeReports()
        paintWhatHasArrived(of: inView)
    }

    /// Lets those of these keys that failed start again.
    package func retry(_ keys: [WorkKey]) {
        for key in keys {
            if case .failure = scheduler.results[key] { scheduler.results[key] = .failure(AwaitsRetry()) }
        }
    }

    /// `afresh` forgets every picture and count, so that the new policy faces the same work as the old.
    package func switchPolicy(to newPolicy: Policy, afresh: Bool) {
        takeReports()
        abortAll()
        policy = newPolicy
        scheduler.options = policy.schedulerOptions(settle: settings.settle)
        if afresh {
            queues.bytes.forgetAll()
            scheduler.results = [:]
            budget = PictureBudget(bytes: settings.pictureBytes)
            log.startAfresh()
        }
        log.send(.note("the policy is now \(policy)"))
    }

    /// Returns once no row is being worked on. `sleep` returns when the wake-up rings.
    package func waitForAttempts(sleep: () throws -> Void) rethrows {
        while hasAttempts {
            try sleep()
            takeReports()
        }
    }

    package func stop() {
        abortAll()
        queues.stop()
        partials.stop()
        log.catchUp()
    }

    /// Its attempt starts with the next `schedule`.
    func beginAhead(_ request: PictureRequest) {
        remember(request)
        ahead.begin(request.key, wasSeen: scheduler.results[request.key] != nil)
    }

    /// Tells the scheduler which keys there are, and carries out its plan.
    private func schedule(settle: Seconds, at now: Seconds) {
        scheduler.options.settle = settle
        let plan = scheduler.show(visible + ahead.underWay, at: now) { [requests] key, result in
            Self.isOutdated(result, for: requests[key])
        }
        pending.cancel(plan.cancel)
        for attempt in plan.start { start(attempt) }
    }

    /// Whether a key needs work although it has a result.
    private static func isOutdated(_ result: Result<Rendition, any Error>, for request: PictureRequest?) -> Bool {
        switch result {
        case .success(let picture): picture.options != request?.options
        case .failure(let error): error is AwaitsRetry
        }
    }

    /// A request that has changed, with the filter or the size, makes the filter operation under way useless.
    private func remember(_ request: PictureRequest) {
        let earlier = requests.updateValue(request, forKey: request.key)
        guard let earlier, earlier.options != request.options else { return }
        switch scheduler.state(of: request.key) {
        case .onEarlyStep:
            // The download goes on, since the next attempt needs the same bytes.
            let filter = pending.operations[request.key]?.last
            filter?.cancel()
        case .onLastStep:
            scheduler.callOff(request.key)
            pending.cancel([request.key])
        case .idle, .settling, .inLine: break
        }
    }

    private func start(_ attempt: Attempt<WorkKey>) {
        guard let request = requests[attempt.key] else { return }
        let isAhead = ahead.underWay.contains(attempt.key)
        let rowAttempt = RowAttempt(number: attempt.number, row: attempt.key.row, beganAhead: isAhead)
        let job = jobs.make(for: request, as: rowAttempt, policy: policy, earlier: picture(for: attempt.key))
        pending.start(job, for: attempt.key) { [reports] progress in
            reports.send(Report(attempt: attempt, request: request, progress: progress))
        }
        if !isAhead, !visible.contains(attempt.key) { log.send(.leftView(rowAttempt, .goesOn)) }
    }

    private func takeReports() {
        for report in reports.takeAll() { take(report) }
        log.noteLanded(byteCount: queues.bytes.landedByteCount)
        log.catchUp()
    }

    private func take(_ report: Report) {
        let isCurrent = scheduler.record(report.progress, of: report.attempt)
        guard isCurrent else { return }
        let key = report.attempt.key
        switch report.progress {
        case .onEarlyStep, .onLastStep: break
        // Its download may hold bytes that no filter will come for.
        case .cancelled: pending.cancel([key])
        case .ended(.success(let picture)):
            // Were what lies ahead not spared, it would be loaded again and again.
            let spared = Set(visible + ahead.wanted.pictures.map(\.key))
            let evicted = budget.admit(picture, for: key, sparing: spared, unseen: ahead.unseen)
            for key in evicted { scheduler.results[key] = nil }
        case .ended(.failure(let error)):
            budget.remove(key)
            let hasAnotherWay = jobs.findAnotherWay(for: report.request, after: error)
            // Without a result, the key starts again at the next `show`.
            if hasAnotherWay { scheduler.results[key] = nil }
        }
    }

    private func letGoOfWhatIsOver() {
        let inView = Set(visible)
        let over = requests.keys.filter { scheduler.state(of: $0) == .idle && !inView.contains($0) }
        pending.cancel(over)
        for key in over { requests[key] = nil }
        for key in visible { budget.use(key) }
    }

    /// Stops everything, even work that pays no heed to `cancel()`.
    private func abortAll() {
        dropAhead(ahead.underWay, because: .noLongerAhead)
        scheduler.callOffAll()
        scrolling = Scrolling(settle: settings.settle)
        pending.cancel(pending.operations.keys)
        queues.bytes.hangUpAll()
        visible = []
    }
}
