import Platform
import Support

// What becomes of a transfer, and of its connection, when nothing arrives.
extension TransferLoop {
    /// After this much silence a transfer says so, and may lose its place to a livelier one.
    private static let patience: Seconds = 1

    func checkSilence(of job: Job) {
        guard let silentSince = job.silentSince else { return }
        if Uptime.now >= deadline(of: job, silentSince: silentSince) {
            timeOut(job)
        } else if Uptime.now >= silentSince + Self.patience {
            job.holdUp(because: "no answer yet")
        }
    }

    func nextSilenceCheck(of job: Job) -> Seconds {
        guard let silentSince = job.silentSince else { return .infinity }
        let deadline = deadline(of: job, silentSince: silentSince)
        return job.isHeldUp ? deadline : min(deadline, silentSince + Self.patience)
    }

    /// Scrolling cancels rows before they time out, so their waits for one connection are added up.
    private func deadline(of job: Job, silentSince: Seconds) -> Seconds {
        let ownDeadline = silentSince + settings.timeout
        guard let connection = job.exchange?.connection, let firstAsked = connection.unansweredSince else {
            return ownDeadline
        }
        let connectionDeadline = max(firstAsked + settings.timeout, silentSince + Self.patience)
        return min(ownDeadline, connectionDeadline)
    }

    /// Whether it brings nothing for anybody. Its last byte may have come a little after the first job fell silent.
    private func seemsDead(_ connection: Connection) -> Bool {
        Uptime.now - connection.lastHeard >= settings.timeout / 2
    }

    private func timeOut(_ job: Job) {
        let reason = Failure("timed out after \(Format.duration(settings.timeout)) of silence")
        guard let connection = job.exchange?.connection, seemsDead(connection) else {
            fail(job, .timedOut, reason)
            return
        }
        for passenger in jobs where passenger.exchange?.connection === connection {
            // One that has waited in full, on a connection that never carried anything else, has had its chance.
            let mayBeTheConnection = connection.isMultiplexed || !hasWaitedInFull(passenger)
            fail(passenger, mayBeTheConnection ? .silentConnection : .timedOut, reason)
        }
        multi.connections.giveUp(connection)
        giveUpIdleConnections()
    }

    private func hasWaitedInFull(_ job: Job) -> Bool {
        guard let silentSince = job.silentSince else { return false }
        return Uptime.now >= silentSince + settings.timeout
    }

    /// After a change of network they are dead too, and each would cost another row its time-out.
    private func giveUpIdleConnections() {
        for connection in multi.connections.all where connection.isEstablished && seemsDead(connection) {
            let isInUse = jobs.contains { $0.exchange?.connection === connection }
            if !isInUse { multi.connections.giveUp(connection) }
        }
    }
}
