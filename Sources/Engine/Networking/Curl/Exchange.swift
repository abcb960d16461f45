import CCurl
import Foundation
import Platform
import Support

/// One request and its reply, as libcurl's callbacks tell of them. Only the transport's thread touches it.
final class Exchange {
    enum Ending {
        case finished
        case redirected(Redirect, leaving: [Cookie])
        /// It never began, because too many look-ups were under way.
        case deniedLookup
        case failed(TransferFailure)
    }

    private enum Stage {
        case preparing
        case lookingUp
        case deniedLookup
        case awaitingReply
        case readingHeaders(StatusLine)
        case readingBody(BodyUnpacker)
        /// That of a redirect or an error.
        case ignoringBody(Response)
        case unreadable(Failure)
    }

    /// Reading a short error page to its end is cheaper than connecting again.
    private static let longestIgnoredBody: Int = 16_384

    let handle: EasyHandle
    let route: Route
    private(set) var lastHeard: Seconds = Uptime.now
    /// Known once the request is sent.
    private(set) var connection: Connection?
    private(set) var isPaused: Bool = false
    unowned let multi: MultiHandle
    private unowned let job: Job
    private var stage: Stage = .preparing
    private var isAbandoned: Bool = false

    init(for job: Job, on multi: MultiHandle, settings: NetworkSettings, certificates: Certificates) throws {
        route = job.route
        let headers = job.transfer.request.headers(at: route, privateHeaders: settings.privateHeaders)
        handle = try EasyHandle(route, headers: headers, usesProxy: settings.usesProxy, certificates: certificates)
        self.job = job
        self.multi = multi
        installCallbacks()
    }

    var isLookingUp: Bool {
        if case .lookingUp = stage { true } else { false }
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

    /// What has come of it, once libcurl has ended it with this code.
    func ending(after code: CURLcode) -> Ending {
        switch stage {
        case .deniedLookup: return .deniedLookup
        case .ignoringBody(let response): return ending(ofUnanswered: response)
        case .unreadable(let reason): return failure(.other, reason)
        case _ where code != CURLE_OK: return .failed(TransferFailure(code, from: handle, route: route))
        case .readingBody(let body) where body.isComplete: return .finished
        case .readingBody: return failure(.brokenConnection, TransferFailure.cutOff)
        case .preparing, .lookingUp, .awaitingReply, .readingHeaders: return failure(.other, TransferFailure.cutOff)
        }
    }

    private func ending(ofUnanswered response: Response) -> Ending {
        if let redirect = response.redirect { return .redirected(redirect, leaving: handle.cookies) }
        let wait = response.retryAfter(now: Date().timeIntervalSince1970)
        return failure(.refused(status: response.status, retryAfter: wait), response.failure)
    }

    private func failure(_ cause: TransferFailure.Cause, _ reason: Failure) -> Ending {
        .failed(TransferFailure(cause: cause, reason: reason, route: route))
    }

    // MARK: Callbacks. One that throws ends the exchange.

    func beginLookup() throws {
        guard route.address.hasNumericHost || multi.mayLookUp(route.address.host) else {
            stage = .deniedLookup
            throw CancellationError()
        }
        stage = .lookingUp
    }

    func beginConnecting(_ socket: curl_socket_t) throws {
        if isLookingUp { stage = .awaitingReply }
        try checkIsWanted()
        multi.connections.noteOpened(socket)
    }

    func beginRequest(fromPort port: Int32) {
        connection = multi.connections.connection(fromPort: port)
        connection?.noteRequest()
    }

    func takeHeader(_ line: [UInt8]) throws {
        defer { noteAnswer() }
        switch stage {
        case .readingBody, .ignoringBody, .unreadable:
            // What comes after the body is a trailer.
            return
        case .readingHeaders(let statusLine) where line.allSatisfy(\.isSpace) && !statusLine.isInterim:
            if statusLine.isHTTP2 { connection?.noteMultiplexing() }
            try beginBody(of: Response(statusLine, from: handle, route: route))
        default:
            if let statusLine = StatusLine(line) { stage = .readingHeaders(statusLine) }
        }
    }

    func takeBody(_ bytes: [UInt8]) throws {
        defer { noteAnswer() }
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
