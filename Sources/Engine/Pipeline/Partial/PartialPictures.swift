import Bytes
import Graphics
import Platform
import Requests
import Support

/// The pictures that are shown while their downloads run. They are no results: the scheduler never hears of them.
/// For the screen's thread. One is painted at a time, on a thread of its own, so that none takes a filter's place.
final class PartialPictures {
    private struct Entry {
        let request: PictureRequest
        var schedule: PaintingSchedule
        var painting: Painting?
    }

    private struct Report: Sendable {
        let result: Result<Painting?, any Error>
        let startedAt: Seconds
        let endedAt: Seconds
    }

    private let bytes: any Bytes
    private let thread: WorkerThreads = WorkerThreads(name: "partial", limit: 1)
    private let reports: Mailbox<Report>
    private var entries: [WorkKey: Entry] = [:]
    private var allowance: PaintingAllowance = PaintingAllowance()
    /// From its start until its report is taken, even if it has been called off.
    private var job: PaintJob?

    init(bytes: any Bytes, wakeUp: WakeUp) {
        self.bytes = bytes
        reports = Mailbox(waking: wakeUp)
    }

    func picture(for request: PictureRequest) -> Rendition? {
        guard let entry = entries[request.key], entry.request == request else { return nil }
        return entry.painting?.rendition
    }

    /// Lets go of all but the `unfinished`, and paints the next of those that are `arriving`, if one is due.
    func update(unfinished: [PictureRequest], arriving: [Arriving], at time: Seconds) {
        keepOnly(unfinished)
        if let job, !arriving.contains(where: job.paints) { job.callOff() }
        for report in reports.takeAll() { take(report) }
        guard job == nil, allowance.allowsPainting(at: time), let next = nextDue(of: arriving, at: time) else { return }
        start(PaintJob(next, after: entries[next.request.key]?.painting))
    }

    func stop() {
        job?.callOff()
        thread.stop()
    }

    private func keepOnly(_ requests: [PictureRequest]) {
        let earlier = entries
        entries = [:]
        for request in requests {
            if let entry = earlier[request.key], entry.request == request {
                entries[request.key] = entry
            } else {
                entries[request.key] = Entry(request: request, schedule: PaintingSchedule(for: request.key.purpose))
            }
        }
    }

    /// The one that has waited longest, so that each gets its turn.
    private func nextDue(of arriving: [Arriving], at time: Seconds) -> Arriving? {
        var next: Arriving?
        var earliest = Seconds.infinity
        for candidate in arriving {
            guard let schedule = entries[candidate.request.key]?.schedule, schedule.paintedAt < earliest else {
                continue
            }
            guard schedule.isDue(with: candidate.download.inflow, at: time) else { continue }
            next = candidate
            earliest = schedule.paintedAt
        }
        return next
    }

    private func start(_ job: PaintJob) {
        self.job = job
        thread.run { [bytes, reports] in
            let startedAt = Uptime.now
            let result = Result { try job.run(with: bytes) }
            reports.send(Report(result: result, startedAt: startedAt, endedAt: Uptime.now))
        }
    }

    private func take(_ report: Report) {
        guard let job = job.take() else { return }
        allowance.charge(from: report.startedAt, to: report.endedAt)
        // It may have ended before it could hear that it was called off.
        guard job.isWanted else { return }
        let key = job.subject.request.key
        switch report.result {
        case .success(let painting):
            entries[key]?.painting = painting
            entries[key]?.schedule.notePainting(of: job.held, at: report.startedAt)
        // It gave way for lack of memory, and is still owed for these bytes.
        case .failure(is CancellationError):
            entries[key]?.schedule.postpone(at: report.endedAt)
        // Whatever went wrong is for the filter to report, if it happens there too.
        case .failure:
            entries[key]?.schedule.notePainting(of: job.held, at: report.startedAt)
        }
    }
}

extension PaintJob {
    fileprivate func paints(_ arriving: Arriving) -> Bool {
        subject.request == arriving.request && subject.download === arriving.download
    }
}
