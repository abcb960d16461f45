import Platform
import Support

/// The work of the transport's thread: when each transfer begins, what follows each exchange, and when to give up.
final class TransferLoop {
    let multi: MultiHandle
    let settings: NetworkSettings
    /// In the order in which they get their turn.
    private(set) var jobs: [Job] = []
    var hosts: KnownHosts = KnownHosts()
    private let certificates: Certificates
    private var heldHosts: HeldHosts = HeldHosts()

    init(_ multi: MultiHandle, settings: NetworkSettings) {
        self.multi = multi
        self.settings = settings
        certificates = Certificates(chosenFile: settings.certificateFile)
    }

    /// Does what is due, then sleeps until there is more. With nothing to do it sleeps for ever.
    func turn(adding transfers: [Transfer]) {
        for transfer in transfers { add(transfer) }
        for job in jobs where job.transfer.isOver { hangUp(job) }
        for job in jobs { hangUpIfLateToLand(job) }
        for job in jobs where job.exchange == nil { beginIfDue(job) }
        for job in jobs where !job.transfer.isPaused { job.exchange?.unpause() }
        for ended in multi.perform() { advance(after: ended) }
        for job in jobs { checkSilence(of: job) }
        let checks = jobs.map(nextCheck) + jobs.map(landingDeadline)
        multi.sleep(until: checks.min() ?? .infinity)
    }

    func close() {
        for job in jobs { hangUp(job) }
        multi.close()
    }

    private func hangUp(_ job: Job) {
        jobs.removeAll { $0 === job }
        if let exchange = job.exchange {
            learnProtocol(from: exchange)
            multi.hangUp(exchange)
        }
        job.stage = .over
    }

    private func add(_ transfer: Transfer) {
        let job = Job(transfer, now: Uptime.now)
        if case .withWholeHost = transfer.request.delay {
            heldHosts.hold(job.route.address, until: job.notBefore, now: Uptime.now)
        }
        // A delayed request has had its turn once, so it goes before those that have not.
        if job.wasDelayed, let firstNewcomer = jobs.firstIndex(where: { !$0.wasDelayed }) {
            jobs.insert(job, at: firstNewcomer)
        } else {
            jobs.append(job)
        }
    }

    private func startTime(of job: Job) -> Seconds {
        heldHosts.firstChance(for: job.route.address, notBefore: job.notBefore)
    }

    private func hasRoom(for job: Job) -> Bool {
        if case .waitingToLookUp = job.stage { return multi.mayLookUp(job.route.address.host) }
        guard job.isHeldUp else { return true }
        // Only its own host's count, since another host's may go on for ever.
        let authority = job.route.address.authority
        return jobs.count { $0.isLively && $0.route.address.authority == authority } < settings.concurrency
    }

    private func beginIfDue(_ job: Job) {
        if Uptime.now < startTime(of: job) {
            job.holdUp(because: "waiting for a busy server")
        } else if Uptime.now < endOfHeadStart(before: job) {
            job.hasWaitedForHeadStart = true
        } else if hasRoom(for: job) {
            begin(job)
        }
    }

    private func begin(_ job: Job) {
        do {
            let exchange = try Exchange(for: job, on: multi, settings: settings, certificates: certificates)
            if hosts.maySpeakHTTP2(job.route.address) { exchange.handle.waitForConnectionBeingMade() }
            try multi.add(exchange)
            grantHeadStartIfFirst(job)
            job.begin(exchange)
        } catch {
            fail(job, .other, Failure(error))
        }
    }

    private func advance(after ended: MultiHandle.EndedExchange) {
        guard let job = jobs.first(where: { $0.exchange === ended.exchange }) else { return }
        learnProtocol(from: ended.exchange)
        job.stage = .waitingToBegin
        switch ended.exchange.ending(after: ended.code) {
        case .finished:
            learnLineTime(from: job)
            end(job, with: .finished)
        case .failed(let failure): end(job, with: .failed(failure))
        case .deniedLookup: job.stage = .waitingToLookUp(since: ended.exchange.lastHeard)
        case .relocated(let route): job.route = route
        case .redirected(let redirect, let cookies):
            do {
                try job.route.follow(redirect, keeping: cookies)
            } catch {
                fail(job, .badRedirect, Failure(error))
            }
        }
    }

    private func learnProtocol(from exchange: Exchange) {
        guard let connection = exchange.connection, connection.distance?.latency != nil else { return }
        hosts.noteReply(from: exchange.route.address, isHTTP2: connection.isMultiplexed)
    }

    /// When the job needs another turn, even if nothing happens meanwhile.
    private func nextCheck(of job: Job) -> Seconds {
        if case .waitingToBegin = job.stage, !job.isHeldUp { return endOfHeadStart(before: job) }
        if job.exchange == nil, hasRoom(for: job) { return max(startTime(of: job), endOfHeadStart(before: job)) }
        return nextSilenceCheck(of: job)
    }

    func fail(_ job: Job, _ cause: TransferFailure.Cause, _ reason: Failure) {
        end(job, with: .failed(TransferFailure(cause: cause, reason: reason, route: job.route)))
    }

    private func end(_ job: Job, with event: TransferEvent) {
        hangUp(job)
        job.transfer.deliver(event)
        job.transfer.end()
    }
}
