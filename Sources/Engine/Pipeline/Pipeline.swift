import Bytes
import Catalog
import Events
import Graphics
import Imaging
import Platform
import Support

/// Carries out what the scheduler decides, and keeps the pictures that come of it. For the screen's thread.
package final class Pipeline {
    /// Thousands of thumbnails, or a handful of full-screen pictures.
    private static let pictureBudget: Int = 40_000_000

    package let settings: PipelineSettings
    package let queues: WorkQueues
    package private(set) var scheduler: RowScheduler
    package private(set) var activity: Activity = Activity()
    private(set) var pending: PendingOperations<WorkKey, Rendition>
    private(set) var pictures: RecentlyUsed<WorkKey, Rendition> = RecentlyUsed(budget: pictureBudget)
    /// The operations that are over, for as long as their row stays in view and could be inspected.
    private(set) var spent: [WorkKey: PendingOperations<WorkKey, Rendition>.Pair] = [:]
    private let events: EventStream
    private let observer: (OperationEvent) -> Void
    private var urgent: WorkKey?
    private var locations: [WorkKey: PictureRef] = [:]
    /// Files whose start looked as if it would do, and did not.
    private var needWhole: Set<PictureRef> = []

    package init(settings: PipelineSettings, wakeUp: WakeUp, observer: @escaping (OperationEvent) -> Void = { _ in }) {
        self.observer = observer
        self.settings = settings
        queues = WorkQueues(settings: settings)
        scheduler = RowScheduler(policy: settings.policy, settle: settings.settle)
        pending = PendingOperations(on: queues)
        events = EventStream(waking: wakeUp)
    }

    /// Says what is in view, most urgent first. Call it whenever that changes or the wake-up rings.
    package func show(_ wants: [Want]) {
        takeEvents()
        var leaving: [WorkKey] = []
        for action in scheduler.show(wants, at: Uptime.now) {
            switch action {
            case .start(let want, let attempt): start(want, attempt)
            case .cancel(let key, let attempt):
                events.send(OperationEvent(.leftView(attempt, scheduler.policy.interruptsWork ? .cancelled : .flagged)))
                leaving.append(key)
            case .cancelFilter(let key): pending.cancelFilter(key)
            case .report(let kind): events.send(OperationEvent(kind))
            }
        }
        for key in pending.inCancellingOrder(leaving) { pending.cancel(key) }

        for want in wants { pictures.use(want.key) }
        locations = locations.filter { pending.pairs[$0.key] != nil }
        spent = spent.filter { scheduler.isWanted($0.key) }
        favour(wants.first?.key)
        takeEvents()
    }

    package func retry(_ wants: [Want]) {
        for want in wants {
            guard case .failed = scheduler.state(of: want) else { continue }
            scheduler.forget(want.key)
        }
    }

    /// `afresh` forgets every picture and count, so that the new policy faces the same work as the old.
    package func switchPolicy(to policy: Policy, afresh: Bool) {
        takeEvents()
        scheduler = scheduler.switched(to: policy, keepingStates: !afresh)
        pending.abortAll()
        takeEvents()
        if afresh {
            queues.store.forgetAll()
            pictures.removeAll()
            (activity, spent) = (Activity(), [:])
        }
        events.send(OperationEvent(.note("the policy is now \(policy)")))
    }

    /// Returns once no row is being worked on. `sleep` returns when the wake-up rings.
    package func waitForAttempts(sleep: () throws -> Void) rethrows {
        while scheduler.hasAttempts {
            try sleep()
            takeEvents()
        }
    }

    package func stop() {
        pending.abortAll()
        queues.stop()
        takeEvents()
    }

    private func start(_ want: Want, _ attempt: Attempt) {
        let isInterruptible = scheduler.policy.interruptsWork
        let portion: Portion =
            scheduler.policy.takesShortcuts && !needWhole.contains(want.location)
            ? .fitting(want.options.pixelBox) : .whole
        let held = heldInput(for: want, portion: portion)
        let download =
            held != nil
            ? nil
            : DownloadOperation(
                want.location, portion: portion, on: queues, isInterruptible: isInterruptible,
                reporter: Reporter(attempt, .download, to: events))
        let filter = FilterOperation<Rendition>(
            on: queues, delay: settings.filterDelay, isInterruptible: isInterruptible,
            reporter: Reporter(attempt, .filter, to: events)
        ) {
            guard let input = held ?? download?.takePayload().map({ .bytes($0, portion) }) else { return nil }
            return { checkpoint in
                try Rendition(
                    of: input.picture(toFit: want.options.pixelBox, checkpoint: checkpoint), options: want.options,
                    checkpoint: checkpoint)
            }
        }
        if download == nil { scheduler.ended(.download, of: attempt, .finished) }
        locations[want.key] = want.location
        pending.start(want.key, download: download, filter: filter)
    }

    /// What an earlier attempt left that makes a download needless.
    private func heldInput(for want: Want, portion: Portion) -> FilterInput? {
        if let old = pictures[want.key], old.options.pixelBox == want.options.pixelBox {
            return .decoded(old.unfiltered)
        }
        return queues.store.held(want.location, portion: portion).map { .bytes($0, portion) }
    }

    /// Bytes that are no picture are not worth keeping. If they were only a file's start, the rest may still be one.
    private func filterFailed(_ key: WorkKey, reason: String) {
        guard let location = locations[key] else { return }
        guard reason == FilterInput.insufficient.description else { return queues.store.forget(location) }
        needWhole.insert(location)
        scheduler.forget(key)
    }

    private func favour(_ key: WorkKey?) {
        guard scheduler.policy.cancelsLeavers else { return }
        if let urgent, urgent != key { pending.setUrgent(false, for: urgent) }
        if let key { pending.setUrgent(true, for: key) }
        urgent = key
    }

    private func takeEvents() {
        for event in events.takeAll() {
            activity.record(event)
            observer(event)
            guard case .operation(let attempt, let stage, .ended(let outcome)) = event.kind,
                let key = scheduler.ended(stage, of: attempt, outcome), scheduler.attempt(for: key) == nil,
                let pair = pending.retire(key)
            else { continue }
            spent[key] = pair
            if stage == .filter, case .failed(let reason) = outcome { filterFailed(key, reason: reason) }
            guard let picture = pair.filter.takeOutput() else { continue }
            let evicted = pictures.insert(picture, for: key, cost: picture.memoryCost, isPinned: scheduler.isWanted)
            for key in evicted { scheduler.forget(key) }
        }
    }
}
