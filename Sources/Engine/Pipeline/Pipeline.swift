import Bytes
import Events
import Graphics
import Platform
import Requests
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
    var scheduler: ViewportScheduler<WorkKey, Rendition>
    /// Operations that are over stay filed for as long as their row is in view, where they can be inspected.
    var pending: PendingOperations<WorkKey> = PendingOperations()
    /// Under the present policy. It is only for showing.
    package internal(set) var lastCancel: CancelledOperation?
    var budget: PictureBudget
    /// The most urgent first.
    private(set) var visible: [WorkKey] = []
    /// For the keys in view, and those that still have an attempt.
    var requests: [WorkKey: PictureRequest] = [:]
    private(set) var scrolling: Scrolling
    var ahead: AheadWork = AheadWork()
    let log: WorkLog
    let partials: PartialPictures
    var jobs: RowJobs
    let reports: Mailbox<Report>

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
        reportProgressOfLeavers(staying: ready.map(\.key))
        log.noteScroll(from: visible, to: ready.map(\.key), policy: policy, state: scheduler.state)
        let settle = scrolling.hasJustScrolled(at: now) ? settings.settle : 0
        if !Set(visible).isSubset(of: ready.map(\.key)) { scrolling.noteScroll(at: now) }
        visible = ready.map(\.key)

        // The view's work starts first, and work ahead of it gets what is left.
        ahead.want(policy.takesShortcuts ? wanted : .nothing, beyond: visible, at: now)
        dropStaleWorkAhead(at: now)
        schedule(settle: settle, at: now)
        adjustWorkAhead(of: inView, at: now)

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
        lastCancel = nil
        scheduler.options = policy.schedulerOptions(settle: settings.settle)
        if afresh {
            queues.bytes.forgetAll()
            forgetResults()
            log.startAfresh()
        }
        log.send(.note("the policy is now \(policy)"))
    }

    /// For when the rows have got other pictures. Bytes are kept by their addresses, and so still hold.
    package func forgetPictures() {
        takeReports()
        // Not `abortAll`, which would hang up on a save too.
        callOffAll()
        forgetResults()
        requests = [:]
        partials.update(unfinished: [], arriving: [], at: Uptime.now)
        jobs = RowJobs(queues: queues, events: log.events, filterDelay: settings.filterDelay)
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

    /// So that the log tells how far each had really got.
    private func reportProgressOfLeavers(staying: [WorkKey]) {
        guard visible != staying else { return }
        for key in Set(visible).subtracting(staying) { unfinishedDownload(of: key)?.reportProgressNow() }
    }

    /// Stops everything, even work that pays no heed to `cancel()`.
    private func abortAll() {
        callOffAll()
        queues.bytes.hangUpAll()
    }

    private func callOffAll() {
        dropAhead(ahead.underWay, because: .noLongerAhead)
        scheduler.callOffAll()
        scrolling = Scrolling(settle: settings.settle)
        pending.cancel(pending.operations.keys)
        visible = []
    }

    private func forgetResults() {
        scheduler.results = [:]
        budget = PictureBudget(bytes: settings.pictureBytes)
    }
}
