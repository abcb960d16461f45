import Events
import Graphics
import Requests
import Support
import ViewportKit

/// The life of an attempt: starting it, hearing how it went, and letting go of it.
extension Pipeline {
    /// Tells the scheduler which keys there are, and carries out its plan. Keys ahead of the view come and go while
    /// nothing scrolls, which the scheduler would take for a fling, so the caller says whether new keys have to settle.
    func schedule(settle: Seconds, at now: Seconds) {
        scheduler.options.settle = settle
        let plan = scheduler.show(visible + ahead.underWay, at: now) { [requests] key, result in
            Self.isOutdated(result, for: requests[key])
        }
        let watched = CancelledOperation.Candidate.mostTelling(of: plan.cancel, in: pending)
        pending.cancel(plan.cancel)
        if let watched { noteCancel(of: watched) }
        for attempt in plan.start { start(attempt) }
    }

    /// Work that runs on after its cancel says more than work that never started, so it keeps its place until it ends.
    private func noteCancel(of candidate: CancelledOperation.Candidate) {
        if let lastCancel, lastCancel.flagsNow.isExecuting, !candidate.wasExecuting { return }
        lastCancel = CancelledOperation(candidate)
    }

    /// Whether a key needs work although it has a result.
    private static func isOutdated(_ result: Result<Rendition, any Error>, for request: PictureRequest?) -> Bool {
        switch result {
        case .success(let picture): picture.options != request?.options
        case .failure(let error): error is AwaitsRetry
        }
    }

    /// A request that has changed, with the filter or the size, makes the filter operation under way useless.
    func remember(_ request: PictureRequest) {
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

    func takeReports() {
        for report in reports.takeAll() { take(report) }
        lastCancel?.readFlagsAgain()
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

    func letGoOfWhatIsOver() {
        let inView = Set(visible)
        let over = requests.keys.filter { scheduler.state(of: $0) == .idle && !inView.contains($0) }
        pending.cancel(over)
        for key in over { requests[key] = nil }
        // The next zoom will be to another part.
        for key in over where key.purpose == .detail {
            scheduler.results[key] = nil
            budget.remove(key)
            jobs.endZoom()
        }
        for key in visible { budget.use(key) }
    }
}
