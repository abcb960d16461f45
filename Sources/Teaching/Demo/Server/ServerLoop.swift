import Platform
import Support

/// The work of a server's thread. It sleeps whenever nothing is being sent.
final class ServerLoop {
    private struct MadeReply: Sendable {
        let connectionID: Int
        let reply: Reply
    }

    /// How long to leave the listener alone when descriptors run out: trying again at once would spin.
    private static let acceptPause: Seconds = 0.25

    private let listener: LoopbackListener
    private let latency: Seconds
    private let wakeUp: WakeUp
    private let log: Locked<[Visit]>?
    private let handler: LoopbackServer.Handler
    private let handlerThread: WorkerThreads = WorkerThreads(name: "server-replies", limit: 1)
    private let replies: Mailbox<MadeReply>
    private var connections: [Int: Connection] = [:]
    private var lastConnectionID: Int = 0
    private var acceptsFrom: Seconds = Uptime.now
    private var allowance: Allowance

    init(
        listener: LoopbackListener, link: Link, wakeUp: WakeUp, log: Locked<[Visit]>?,
        handler: @escaping LoopbackServer.Handler
    ) {
        self.listener = listener
        self.wakeUp = wakeUp
        self.log = log
        self.handler = handler
        latency = link.latency
        allowance = Allowance(of: link)
        replies = Mailbox(waking: wakeUp)
    }

    deinit {
        handlerThread.stop()
    }

    func turn() {
        let readable = sleepUntilThereIsWork()
        wakeUp.reset()
        if readable.contains(listener.descriptor.number) { accept() }
        for (id, connection) in connections.sorted(by: { $0.key < $1.key }) {
            if readable.contains(connection.socket.number) { read(connection, id: id) }
            askForReplyIfDue(connection, id: id)
        }
        for made in replies.takeAll() {
            connections[made.connectionID]?.start(made.reply)
        }
        send()
    }

    /// Returns the numbers of the descriptors that can be read.
    private func sleepUntilThereIsWork() -> Set<Int32> {
        var reading = [wakeUp.descriptor]
        var writing: [Descriptor] = []
        var deadlines: [Seconds] = []
        let now = Uptime.now
        for connection in connections.values {
            reading.append(connection.socket)
            if case .delayed(_, let due) = connection.phase { deadlines.append(due) }
            if connection.isClogged {
                writing.append(connection.socket)
            } else if !connection.unsent.isEmpty {
                deadlines.append(now + Allowance.tick)
            }
        }
        if now >= acceptsFrom {
            reading.append(listener.descriptor)
        } else {
            deadlines.append(acceptsFrom)
        }
        return Poll.wait(reading: reading, writing: writing, until: deadlines.min())
    }

    private func accept() {
        do {
            while let socket = try listener.accept() {
                lastConnectionID += 1
                connections[lastConnectionID] = Connection(socket)
            }
        } catch {
            acceptsFrom = Uptime.now + Self.acceptPause
        }
    }

    private func read(_ connection: Connection, id: Int) {
        switch connection.read() {
        case .partOfRequest:
            break
        case .request(let visit):
            connection.phase = .delayed(visit, until: visit.arrived + latency)
            log?.withLock { visits in
                connection.logIndex = visits.count
                visits.append(visit)
            }
        case .hangUp:
            connection.hasHungUp.withLock { $0 = true }
            updateLog(of: connection) { $0.hungUp = Uptime.now }
            connections[id] = nil
        }
    }

    /// The reply is made only after the latency, so a request that is hung up at once costs nothing.
    private func askForReplyIfDue(_ connection: Connection, id: Int) {
        guard case .delayed(let visit, let due) = connection.phase, Uptime.now >= due else { return }
        connection.phase = .waitingForReply
        handlerThread.run { [replies, handler, hasHungUp = connection.hasHungUp] in
            // On a busy machine, pictures painted for nobody would hold up the wanted ones, and cancelling would look slow.
            guard !hasHungUp.current else { return }
            replies.send(MadeReply(connectionID: id, reply: handler(visit)))
        }
    }

    /// Shares out equally what the link has carried since the last time.
    private func send() {
        // The shortest go first, so that the others get what those leave of their share.
        let senders = connections.filter { !$0.value.unsent.isEmpty }
            .sorted { $0.value.unsent.count < $1.value.unsent.count }
        allowance.refill(at: Uptime.now, senderCount: senders.count)
        for (position, (id, connection)) in senders.enumerated() {
            guard case .replying(let reply) = connection.phase else { continue }
            let count: Int
            if reply.skipsLink {
                count = connection.send(upTo: connection.unsent.count)
            } else {
                count = connection.send(upTo: allowance.share(among: senders.count - position))
                allowance.spend(count)
            }
            updateLog(of: connection) { $0.bytesSent += count }
            if connection.unsent.isEmpty { finish(connection, id: id, with: reply.fault) }
        }
    }

    private func finish(_ connection: Connection, id: Int, with fault: Reply.Fault?) {
        switch fault {
        case .silence, .stall:
            return
        case .reset:
            connection.socket.resetOnClose()
            connections[id] = nil
        case .close:
            connections[id] = nil
        case nil:
            // The socket stays open for another request.
            connections[id] = Connection(connection.socket)
        }
        updateLog(of: connection) { $0.completed = Uptime.now }
    }

    private func updateLog(of connection: Connection, _ change: (inout Visit) -> Void) {
        guard let log, let index = connection.logIndex else { return }
        log.withLock { visits in change(&visits[index]) }
    }
}
