import Networking
import Support

/// Which failures are worth another try, how often, and after how long.
struct Retries {
    enum Decision: Equatable {
        /// The notice tells the user why nothing is arriving.
        case retry(Request.Delay, notice: String)
        case giveUp(Failure)
    }

    /// The wait before each retry where the server names none. Each is twice the last, to let a server recover.
    private static let backOffs: [Seconds] = [0.25, 0.5, 1]
    /// Nobody watches a spinner for longer; the row fails instead, and says how long the server asked for.
    private static let longestWait: Seconds = 120

    private var remainingBackOffs: ArraySlice<Seconds> = Self.backOffs[...]

    mutating func decide(after failure: TransferFailure) -> Decision {
        guard failure.cause.isPassing, let backOff = remainingBackOffs.popFirst() else {
            return .giveUp(failure.reason)
        }
        guard case .refused(_, let retryAfter) = failure.cause else {
            return .retry(.alone(backOff), notice: Self.notice(of: failure, wait: backOff))
        }
        let wait = retryAfter ?? backOff
        guard wait <= Self.longestWait else {
            return .giveUp(Failure("\(failure.reason); the server asks for a wait of \(Format.duration(wait))"))
        }
        return .retry(.withWholeHost(wait), notice: Self.notice(of: failure, wait: wait))
    }

    private static func notice(of failure: TransferFailure, wait: Seconds) -> String {
        "\(failure.reason); trying again in \(Format.duration(wait))"
    }
}

extension TransferFailure.Cause {
    /// Whether the same request may well succeed a little later.
    var isPassing: Bool {
        switch self {
        case .brokenConnection: true
        case .refused(let status, _): status == Status.tooManyRequests || status == Status.serviceUnavailable
        case .timedOut, .badRedirect, .other: false
        }
    }
}
