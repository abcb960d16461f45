import Platform
import Support

// Six HTTP/1.1 downloads that begin together share the line, and so all end together. If the first has it to itself
// for as long as one file takes, its picture is there six times sooner, and the last one no later.
extension TransferLoop {
    /// When the head start of another job is over. That is at once if the other ends or is hung up.
    func endOfHeadStart(before job: Job) -> Seconds {
        guard job.transfer.allowsHeadStart else { return 0 }
        return others(beside: job).map(\.headStartEnds).max() ?? 0
    }

    /// One that has waited gets none, or a run of quick replies would go one at a time.
    func grantHeadStartIfFirst(_ job: Job) {
        guard job.transfer.allowsHeadStart, !job.hasWaitedForHeadStart, others(beside: job).isEmpty else { return }
        job.headStartEnds = Uptime.now + hosts.headStart(at: job.route.address)
    }

    /// For a job that has just finished.
    func learnLineTime(from job: Job) {
        guard let body = job.body else { return }
        let companions = others(beside: job)
        let sharers = max(body.sharers, companions.count + 1)
        // The last of a page ends alone, but has shared the line for most of its time.
        for companion in companions { companion.body?.note(sharers: companions.count + 1) }
        let lineTime = (Uptime.now - body.beganAt) / Seconds(sharers)
        hosts.noteBody(from: job.route.address, size: body.size, lineTime: lineTime)
    }

    /// Those that are running, and wanted, at the same host.
    private func others(beside job: Job) -> [Job] {
        let authority = job.route.address.authority
        let running = jobs.filter { $0 !== job && $0.exchange != nil && $0.transfer.landingSince == nil }
        return running.filter { $0.route.address.authority == authority }
    }
}
