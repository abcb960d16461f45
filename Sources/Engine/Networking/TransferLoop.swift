import CCurl
import Platform
import Support

/// The work of the transport's thread: a libcurl multi handle, and the timers around it.
final class TransferLoop {
    private final class Job {
        let transfer: Transfer
        var route: Route
        var exchange: Exchange?
        var notBefore: Seconds = 0
        var awaitsLookupSince: Seconds?
        var isHeldUp: Bool = false

        var silentSince: Seconds? { exchange?.lastHeard ?? awaitsLookupSince }

        init(_ transfer: Transfer) {
            self.transfer = transfer
            route = Route(transfer.request.address)
        }
    }

    /// After this much silence a transfer says so, and may lose its place to a livelier one.
    private static let patience: Seconds = 1
    /// Each DNS look-up is a thread that cannot be interrupted.
    private static let lookupLimit: Int = 8
    private static let keptConnections: Int = 16

    let multi: UnsafeMutableRawPointer? = curl_multi_init()
    private let settings: NetworkSettings
    /// False when there were no descriptors to spare for it.
    private let canBeWoken: Bool
    private var jobs: [Job] = []
    /// Cancelled in the middle of a look-up. Removing them now would block this thread until it ends.
    private var abandoned: [Exchange] = []
    private var busyHosts: [String: Seconds] = [:]

    init(settings: NetworkSettings) {
        self.settings = settings
        canBeWoken = curl_multi_wakeup(multi) == CURLM_OK
        multi_set_number(multi, CURLMOPT_MAXCONNECTS, Self.keptConnections)
    }

    /// Does what is due, then sleeps until there is more. With nothing to do it sleeps for ever.
    func turn(adding transfers: [Transfer]) {
        jobs += transfers.map(Job.init)
        for job in jobs where job.transfer.isCancelled { remove(job) }
        for job in jobs where job.exchange == nil { beginIfDue(job) }
        var running: Int32 = 0
        curl_multi_perform(multi, &running)
        collectFinished()
        jobs.forEach(checkSilence)
        let deadline = (jobs.compactMap(nextCheck) + (canBeWoken ? [] : [Uptime.now + 0.1])).min()
        if curl_multi_poll(multi, nil, 0, deadline.map(Uptime.milliseconds) ?? .max, nil) != CURLM_OK {
            Poll.wait(until: Uptime.now + 0.1)
        }
    }

    func close() {
        jobs.forEach(remove)
        for exchange in abandoned { curl_multi_remove_handle(multi, exchange.handle) }
        curl_multi_cleanup(multi)
    }

    private func startTime(of job: Job) -> Seconds {
        max(job.notBefore, busyHosts[job.route.address.authority] ?? 0)
    }

    private func mayLookUp(_ host: String) -> Bool {
        let lookups = (jobs.compactMap(\.exchange) + abandoned).filter(\.isLookingUp)
        return lookups.count < Self.lookupLimit && !lookups.contains { $0.address.host == host }
    }

    private func hasRoom(for job: Job) -> Bool {
        if job.awaitsLookupSince != nil { return mayLookUp(job.route.address.host) }
        return !job.isHeldUp || jobs.count { $0.exchange != nil && !$0.isHeldUp } < settings.concurrency
    }

    private func beginIfDue(_ job: Job) {
        let address = job.route.address
        guard startTime(of: job) <= Uptime.now else { return holdUp(job, "waiting for a busy server") }
        guard hasRoom(for: job) else { return }
        let request = job.transfer.request
        let secrets = job.route.keepsPrivateHeaders ? settings.privateHeaders.lines(for: request.address) : []
        do {
            guard multi != nil else { throw Failure("libcurl could not start; too many open files?") }
            let exchange = try Exchange(address, headers: request.headers + secrets, settings: settings)
            exchange.mayLookUp = { [unowned self] in mayLookUp(address.host) }
            exchange.deliver = { [unowned job] event in
                job.isHeldUp = false
                guard case .response(var response) = event else { return job.transfer.deliver(event) }
                response.cameByTemporaryRedirect = job.route.hasTemporaryRedirect
                job.transfer.deliver(.response(response))
            }
            job.exchange = exchange
            job.awaitsLookupSince = nil
            job.isHeldUp = false
            curl_multi_add_handle(multi, exchange.handle)
        } catch {
            finish(job, Failure(error))
        }
    }

    private func collectFinished() {
        var remaining: Int32 = 0
        while let message = curl_multi_info_read(multi, &remaining)?.pointee {
            curl_multi_remove_handle(multi, message.easy_handle)
            abandoned.removeAll { $0.handle == message.easy_handle }
            if let job = jobs.first(where: { $0.exchange?.handle == message.easy_handle }) {
                advance(job, after: message.data.result)
            }
        }
    }

    private func advance(_ job: Job, after code: CURLcode) {
        guard let exchange = job.exchange.take() else { return }
        if exchange.wasDeniedLookup {
            job.awaitsLookupSince = exchange.lastHeard
            return
        }
        switch job.route.step(after: exchange, code: code, mayRestart: job.transfer.request.mayRestart) {
        case .finish(let failure): finish(job, failure)
        case .follow: break
        case .retry(let wait, let holdsHost, let reason):
            job.notBefore = Uptime.now + wait
            if holdsHost {
                busyHosts = busyHosts.filter { $0.value > Uptime.now }
                busyHosts[exchange.address.authority] = startTime(of: job)
            }
            job.isHeldUp = false
            holdUp(job, "\(reason); trying again in \(Format.duration(wait))")
        }
    }

    private func checkSilence(of job: Job) {
        guard let silence = job.silentSince.map({ Uptime.now - $0 }) else { return }
        if silence >= settings.timeout {
            finish(job, Failure("timed out after \(Format.duration(settings.timeout)) of silence"))
        } else if silence >= Self.patience {
            holdUp(job, "no answer yet")
        }
    }

    private func nextCheck(of job: Job) -> Seconds? {
        if job.exchange == nil, !job.isHeldUp, job.awaitsLookupSince == nil { return 0 }
        if job.exchange == nil, hasRoom(for: job) { return startTime(of: job) }
        return job.silentSince.map { $0 + (job.isHeldUp ? settings.timeout : min(Self.patience, settings.timeout)) }
    }

    private func holdUp(_ job: Job, _ reason: String) {
        if !job.isHeldUp { job.transfer.deliver(.heldUp(reason)) }
        job.isHeldUp = true
    }

    private func finish(_ job: Job, _ failure: Failure?) {
        remove(job)
        job.transfer.deliver(failure.map(TransferEvent.failed) ?? .finished)
        job.transfer.forgetHandler()
    }

    private func remove(_ job: Job) {
        jobs.removeAll { $0 === job }
        guard let exchange = job.exchange.take() else { return }
        exchange.deliver = nil
        if exchange.isLookingUp { abandoned.append(exchange) } else { curl_multi_remove_handle(multi, exchange.handle) }
    }
}
