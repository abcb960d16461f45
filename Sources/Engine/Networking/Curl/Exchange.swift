import CCurl
import Platform
import Support

/// One request and its reply, as libcurl's callbacks tell of them. Only the transport's thread touches it.
final class Exchange {
    enum Stage {
        case preparing
        case lookingUp
        case deniedLookup
        case connecting
        case awaitingReply
        case readingHeaders(StatusLine)
        case readingBody(BodyUnpacker)
        /// That of a redirect or an error.
        case ignoringBody(Response)
        case unreadable(Failure)
        case leftBehind
    }

    /// Reading a short error page to its end is cheaper than connecting again.
    private static let longestIgnoredBody: Int = 16_384

    let handle: EasyHandle
    let route: Route
    private(set) var lastHeard: Seconds = Uptime.now
    /// These two are known once the request is sent.
    private(set) var connection: Connection?
    private(set) var askedAt: Seconds = 0
    private(set) var isPaused: Bool = false
    unowned let multi: MultiHandle
    private unowned let job: Job
    private let assumedDistance: Distance?
    private(set) var stage: Stage = .preparing
    private var isAbandoned: Bool = false

    init(for job: Job, on multi: MultiHandle, settings: NetworkSettings, certificates: Certificates) throws {
        route = job.route
        let headers = job.transfer.request.headers(at: route, privateHeaders: settings.privateHeaders)
        handle = try EasyHandle(route, headers: headers, usesProxy: settings.usesProxy, certificates: certificates)
        self.job = job
        self.multi = multi
        assumedDistance = settings.assumedDistance
        installCallbacks()
    }

    var distance: Distance? { assumedDistance ?? connection?.distance }

    var isLookingUp: Bool {
        if case .lookingUp = stage { true } else { false }
    }

    var isConnecting: Bool {
        if case .connecting = stage { true } else { false }
    }

    /// From now on it leaves its job alone, and makes no connection.
    func abandon() {
        isAbandoned = true
    }

    func unpause() {
        guard isPaused else { return }
        isPaused = false
        lastHeard = Uptime.now
        // This may deliver bytes at once, and so pause again.
        curl_easy_pause(handle.pointer, CURLPAUSE_CONT)
    }

    // MARK: Callbacks. One that throws ends the exchange.

    func beginLookup() throws {
        if isAbandoned { throw CancellationError() }
        guard route.address.hasNumericHost || multi.mayLookUp(route.address.host) else {
            stage = .deniedLookup
            throw CancellationError()
        }
        stage = .lookingUp
    }

    func beginConnecting(_ socket: curl_socket_t) throws {
        stage = .connecting
        try checkIsWanted()
        multi.connections.noteOpened(socket)
    }

    func beginRequest(fromPort port: Int32) throws {
        stage = .awaitingReply
        askedAt = Uptime.now
        connection = multi.connections.connection(fromPort: port)
        connection?.noteEstablished()
        if isAbandoned { handle.flushConnection() }
        try checkIsWanted()
        // Only a far server's connection is worth a request that nobody waits for.
        if job.transfer.landingSince != nil, distance?.isFar != true {
            stage = .leftBehind
            throw CancellationError()
        }
        connection?.noteRequest()
    }

    func takeHeader(_ line: [UInt8]) throws {
        defer { noteAnswer() }
        switch stage {
        case .readingBody, .ignoringBody, .unreadable:
            // What comes after the body is a trailer.
            return
        case .readingHeaders(let statusLine) where line.allSatisfy(\.isSpace) && !statusLine.isInterim:
            var response = Response(statusLine, from: handle, route: route)
            if let distance { response.distance = distance }
            try beginBody(of: response)
        default:
            guard let statusLine = StatusLine(line) else { return }
            if case .awaitingReply = stage {
                connection?.noteReply(after: Uptime.now - askedAt, isHTTP2: statusLine.isHTTP2)
            }
            stage = .readingHeaders(statusLine)
        }
    }

    func takeBody(_ bytes: [UInt8]) throws {
        defer { noteAnswer() }
        if isAbandoned { throw CancellationError() }
        guard case .readingBody(let body) = stage else { return }
        try notingFailure {
            try body.unpack(bytes) { piece in
                try checkIsWanted()
                if !piece.isEmpty { job.pass(.body(piece)) }
            }
        }
        if job.transfer.isPaused {
            isPaused = true
            curl_easy_pause(handle.pointer, CURLPAUSE_RECV)
        }
    }

    private func beginBody(of response: Response) throws {
        guard response.isAnswer else {
            stage = .ignoringBody(response)
            guard let length = response.length, length <= Self.longestIgnoredBody else { throw CancellationError() }
            return
        }
        try notingFailure { stage = .readingBody(try BodyUnpacker(response.compressionsOfBody)) }
        if isWanted { job.pass(.response(response)) }
    }

    private var isWanted: Bool { !isAbandoned && !job.transfer.isOver }

    private func checkIsWanted() throws {
        guard isWanted else { throw CancellationError() }
    }

    private func notingFailure(of work: () throws -> Void) throws {
        do {
            try work()
        } catch let reason as Failure {
            stage = .unreadable(reason)
            throw reason
        }
    }

    /// Called last, because a slow reader may have kept this thread waiting, and that is not the server's silence.
    private func noteAnswer() {
        lastHeard = Uptime.now
        connection?.noteAnswer()
    }
}
