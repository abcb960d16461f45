import Platform
import Support

/// The work of a server's thread. It sleeps whenever nothing is being sent.
final class ServerLoop {
    private final class Connection {
        let socket: Descriptor
        var received: [UInt8] = []
        var visit: Visit?
        var logIndex: Int = 0
        var isAsked: Bool = false
        var reply: Reply?
        var unsent: ArraySlice<UInt8> = []
        var isClogged: Bool = false

        init(_ socket: Descriptor) {
            self.socket = socket
        }
    }

    /// How often the link hands out bandwidth, and the most it saves up when the thread is late.
    private static let tick: Seconds = 0.002
    private static let longestBurst: Seconds = 0.02

    private let listener: LoopbackListener
    private let link: Link
    private let wakeUp: WakeUp
    private let log: Locked<[Visit]>?
    private let handler: LoopbackServer.Handler
    private let handlerThread: WorkerThreads = WorkerThreads(name: "server-replies", limit: 1)
    private let replies: Mailbox<(connection: Int, reply: Reply)>
    private var connections: [Int: Connection] = [:]
    private var connectionCount: Int = 0
    private var acceptsAgainAt: Seconds = 0
    private var allowance: Double = 0
    private var lastSend: Seconds?

    init(
        listener: LoopbackListener, link: Link, wakeUp: WakeUp, log: Locked<[Visit]>?,
        handler: @escaping LoopbackServer.Handler
    ) {
        self.listener = listener
        self.link = link
        self.wakeUp = wakeUp
        self.log = log
        self.handler = handler
        replies = Mailbox(waking: wakeUp)
    }

    deinit {
        handlerThread.stop()
    }

    func turn() {
        let isAccepting = Uptime.now >= acceptsAgainAt
        let all = connections.values
        var deadlines = all.compactMap { $0.isAsked ? nil : $0.visit.map { $0.arrived + link.latency } }
        if all.contains(where: { !$0.unsent.isEmpty && !$0.isClogged }) { deadlines.append(Uptime.now + Self.tick) }
        if !isAccepting { deadlines.append(acceptsAgainAt) }
        let readable = Poll.wait(
            reading: [wakeUp.descriptor] + all.map(\.socket) + (isAccepting ? [listener.descriptor] : []),
            writing: all.filter(\.isClogged).map(\.socket), until: deadlines.min())
        wakeUp.reset()
        if readable.contains(listener.descriptor.number) { accept() }
        for (id, connection) in connections.sorted(by: { $0.key < $1.key }) {
            if readable.contains(connection.socket.number) { read(connection, id: id) }
            askIfDue(connection, id: id)
        }
        for (id, reply) in replies.takeAll() {
            connections[id]?.reply = reply
            connections[id]?.unsent = (reply.head + reply.bodyToSend)[...]
        }
        send()
    }

    private func accept() {
        do {
            while let socket = try listener.accept() {
                connectionCount += 1
                connections[connectionCount] = Connection(socket)
            }
        } catch {
            acceptsAgainAt = Uptime.now + 0.25  // Out of descriptors: trying again at once would spin.
        }
    }

    private func read(_ connection: Connection, id: Int) {
        guard let bytes = try? connection.socket.read(upTo: 1 << 16), !bytes.isEmpty,
            connection.received.count < 1 << 20
        else {
            record(connection) { $0.hungUp = Uptime.now }
            connections[id] = nil
            return
        }
        connection.received += bytes
        guard connection.visit == nil, connection.received.suffix(4).has("\r\n\r\n") else { return }
        let visit = Visit(head: connection.received[...], at: Uptime.now)
        connection.received = []
        connection.visit = visit
        log?.withLock { visits in
            connection.logIndex = visits.count
            visits.append(visit)
        }
    }

    /// The reply is made only after the latency, so a request that is hung up at once costs nothing.
    private func askIfDue(_ connection: Connection, id: Int) {
        guard let visit = connection.visit, !connection.isAsked, Uptime.now >= visit.arrived + link.latency else {
            return
        }
        connection.isAsked = true
        handlerThread.run { [replies, handler] in replies.send((id, handler(visit))) }
    }

    /// Shares out equally what the link has carried since the last time.
    private func send() {
        let sending = connections.filter { !$0.value.unsent.isEmpty }.sorted {
            $0.value.unsent.count < $1.value.unsent.count
        }
        let now = Uptime.now
        let rate = link.bitsPerSecond / 8
        allowance = min(
            allowance + (now - (lastSend ?? now - Self.tick)) * rate, rate * Self.longestBurst + Double(sending.count))
        lastSend = sending.isEmpty ? nil : now
        if sending.isEmpty { allowance = 0 }
        for (position, (id, connection)) in sending.enumerated() {
            let isFree = connection.reply?.skipsLink == true
            let share = connection.unsent.prefix(isFree ? .max : Int(allowance) / (sending.count - position))
            let count = (try? connection.socket.writeSome(share)) ?? 0
            if !isFree { allowance -= Double(count) }
            connection.isClogged = count < share.count
            connection.unsent = connection.unsent.dropFirst(count)
            record(connection) { $0.bytesSent += count }
            if connection.unsent.isEmpty { finish(connection, id: id) }
        }
    }

    private func finish(_ connection: Connection, id: Int) {
        switch connection.reply?.fault {
        case .silence, .stall: return
        case .reset:
            connection.socket.resetOnClose()
            connections[id] = nil
        case .close: connections[id] = nil
        case nil: connections[id] = Connection(connection.socket)
        }
        record(connection) { $0.completed = Uptime.now }
    }

    private func record(_ connection: Connection, _ change: (inout Visit) -> Void) {
        if connection.visit != nil { log?.withLock { change(&$0[connection.logIndex]) } }
    }
}
