import Bytes
import Events
import Support

/// Jobs that do nothing but take time and report their progress, and a count of the threads that wait for them.
final class Batch: Sendable {
    private struct Counts {
        var running: Int = 0
        var mostRunning: Int = 0
        var parked: Int = 0
        var mostParked: Int = 0
        var completed: Int = 0
        var notice: String?
    }

    private static let steps: Int = 20

    let jobs: [Reporter]
    private let lab: Lab
    private let counts: Locked<Counts> = Locked(Counts())

    init(_ lab: Lab) {
        self.lab = lab
        jobs = (1...lab.settings.jobs).map { lab.lane("job \($0)") }
        for job in jobs { job.report(.enqueued) }
    }

    var concurrency: Int { lab.settings.concurrency }
    var notice: String? { counts.current.notice }

    var summary: String {
        let counts = counts.current
        return "Most at once: \(counts.mostRunning) running, \(Format.count(counts.mostParked, "thread")) parked."
    }

    func run(_ job: Reporter, then done: @escaping Lab.Work) {
        counts.withLock { counts in
            counts.running += 1
            counts.mostRunning = max(counts.mostRunning, counts.running)
        }
        job.report(.started)
        lab.log("job \(job.attempt.number) started")
        let isRandom = lab.settings.text(of: .timing) == "random"
        let beats = isRandom ? Double.random(in: 0.5...3.5) : 2
        advance(job, step: 0, beats: beats, done: done)
    }

    /// A wait that finds a free place returns at once, and is not counted.
    func countAsParked(_ wait: () -> Void) {
        let isParked = counts.withLock { counts in
            guard counts.running >= concurrency else { return false }
            counts.parked += 1
            counts.mostParked = max(counts.mostParked, counts.parked)
            return true
        }
        wait()
        if isParked { counts.withLock { $0.parked -= 1 } }
    }

    func announceTheEnd() {
        counts.withLock { $0.notice = "Done: \($0.completed) of \(Format.count(jobs.count, "job")) completed." }
    }

    private func advance(_ job: Reporter, step: Int, beats: Double, done: @escaping Lab.Work) {
        var progress = DownloadProgress()
        progress.held = step
        progress.total = Self.steps
        job.report(.progressed(progress))
        if step < Self.steps {
            lab.after(beats: beats / Double(Self.steps)) { self.advance(job, step: step + 1, beats: beats, done: done) }
        } else {
            complete(job, then: done)
        }
    }

    private func complete(_ job: Reporter, then done: Lab.Work) {
        counts.withLock { counts in
            counts.running -= 1
            counts.completed += 1
        }
        job.report(.ended(.finished))
        lab.log("job \(job.attempt.number) completed")
        done()
    }
}
