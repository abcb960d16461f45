import CCurl
import Foundation
import Platform
import Support

/// One request and its reply, as libcurl's callbacks tell of them. Only the transport's thread touches it.
final class Exchange {
    enum Ending {
        case finished
        case redirected(Redirect)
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
        case readingBody(Response)
    }

    /// Reading a short error page to its end is cheaper than connecting again.
    private static let longestIgnoredBody: Int = 16_384

    let handle: EasyHandle
    let route: Route
    private(set) var lastHeard: Seconds = Uptime.now
    private let mayLookUp: () -> Bool
    private let deliver: (TransferEvent) -> Void
    private var stage: Stage = .preparing
    private var isWanted: Bool = true

    init(
        along route: Route, headers: [String], settings: NetworkSettings, mayLookUp: @escaping () -> Bool,
        deliver: @escaping (TransferEvent) -> Void
    ) throws {
        let allHeaders = headers + route.lines(of: settings.privateHeaders)
        handle = try EasyHandle(route.address, headers: allHeaders, settings: settings)
        self.route = route
        self.mayLookUp = mayLookUp
        self.deliver = deliver
        installCallbacks()
    }

    var isLookingUp: Bool {
        if case .lookingUp = stage { true } else { false }
    }

    /// From now on it delivers nothing, and makes no connection.
    func abandon() {
        isWanted = false
    }

    /// What has come of it, once libcurl has ended it with this code.
    func ending(after code: CURLcode) -> Ending {
        if case .deniedLookup = stage { return .deniedLookup }
        if case .readingBody(let response) = stage, !response.isAnswer { return ending(ofUnanswered: response) }
        guard code == CURLE_OK else { return .failed(TransferFailure(code, from: handle, route: route)) }
        if case .readingBody = stage { return .finished }
        return .failed(TransferFailure(cause: .other, reason: TransferFailure.cutOff, route: route))
    }

    private func ending(ofUnanswered response: Response) -> Ending {
        if let redirect = response.redirect { return .redirected(redirect) }
        let wait = response.retryAfter(now: Date().timeIntervalSince1970)
        let cause = TransferFailure.Cause.refused(status: response.status, retryAfter: wait)
        return .failed(TransferFailure(cause: cause, reason: response.failure, route: route))
    }

    /// Returns whether to go on.
    func beginLookup() -> Bool {
        let isAllowed = route.address.hasNumericHost || mayLookUp()
        stage = isAllowed ? .lookingUp : .deniedLookup
        return isAllowed
    }

    /// Returns whether to go on.
    func beginConnecting() -> Bool {
        if isLookingUp { stage = .awaitingReply }
        return isWanted
    }

    /// Returns whether to go on.
    func takeHeader(_ line: [UInt8]) -> Bool {
        lastHeard = Uptime.now
        // What comes after the body is a trailer.
        if case .readingBody = stage { return true }
        if let statusLine = StatusLine(line) {
            stage = .readingHeaders(statusLine)
            return true
        }
        let endsHeaders = line.allSatisfy(\.isSpace)
        guard endsHeaders, case .readingHeaders(let statusLine) = stage, !statusLine.isInterim else { return true }
        return beginBody(of: Response(statusLine, from: handle, route: route))
    }

    func takeBody(_ bytes: [UInt8]) {
        lastHeard = Uptime.now
        guard case .readingBody(let response) = stage, response.isAnswer, !bytes.isEmpty else { return }
        report(.body(bytes))
    }

    /// Returns whether to go on.
    private func beginBody(of response: Response) -> Bool {
        stage = .readingBody(response)
        if response.isAnswer {
            report(.response(response))
            return true
        }
        guard let length = response.length else { return false }
        return length <= Self.longestIgnoredBody
    }

    private func report(_ event: TransferEvent) {
        guard isWanted else { return }
        deliver(event)
        // A slow reader may have kept this thread waiting, and that is not the server's silence.
        lastHeard = Uptime.now
    }
}
