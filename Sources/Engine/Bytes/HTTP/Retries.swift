import Networking
import Support

/// Which failures are worth another try, how often, and after how long.
struct Retries {
    enum Decision: Equatable {
        /// The try made headway, so the next follows at once and is not counted.
        case goOn
        /// The notice tells the user why nothing is arriving.
        case retry(Request.Delay, notice: String)
        case giveUp(Failure)
    }

    /// The wait before each retry where the server names none. Each is twice the last, to let a server recover.
    private static let backOffs: [Seconds] = [0.25, 0.5, 1]
    /// Nobody watches a spinner for longer; the row fails instead, and says how long the server asked for.
    private static let longestWait: Seconds = 120
    /// A reply that brings less costs more in headers than it gains.
    private static let crumbSize: Int = 1000
    /// Enough to finish an icon a byte at a time, without asking a million times for a photo.
    private static let crumbLimit: Int = 1000

    private var remainingBackOffs: ArraySlice<Seconds> = Self.backOffs[...]
    private var hasChangedConnection: Bool = false
    /// The most of the file that has been here at once, in a form that could be resumed.
    private var furthest: Int = 0
    private var crumbCount: Int = 0

    /// `gain` is the part of the file that this try brought, if the next can go on from its end.
    mutating func decide(after failure: TransferFailure, gain: Range<Int>) -> Decision {
        guard isWorthRetrying(failure.cause) else { return .giveUp(failure.reason) }
        // Having to begin all over is no headway, or a file that changes with every try would be fetched for ever.
        let beganAllOver = gain.lowerBound == 0 && furthest > 0
        if !gain.isEmpty, !beganAllOver { return goOn(after: failure, gain: gain) }
        if failure.cause == .silentConnection {
            // If a new connection is silent too, it is the server that does not answer.
            guard !hasChangedConnection else { return .giveUp(failure.reason) }
            hasChangedConnection = true
        }
        return wait(after: failure)
    }

    /// Getting further than before gives the retries back.
    mutating func noteHeadway(upTo count: Int) {
        guard count > furthest else { return }
        furthest = count
        remainingBackOffs = Self.backOffs[...]
        hasChangedConnection = false
    }

    private func isWorthRetrying(_ cause: TransferFailure.Cause) -> Bool {
        // A server that was sending a moment ago is probably restarting.
        if cause == .unreachable { return furthest > 0 }
        return cause.isPassing
    }

    private mutating func goOn(after failure: TransferFailure, gain: Range<Int>) -> Decision {
        if gain.count < Self.crumbSize { crumbCount += 1 }
        guard crumbCount <= Self.crumbLimit else {
            let limit = "\(Format.count(Self.crumbLimit)) replies of under \(Format.count(Self.crumbSize)) bytes"
            return .giveUp(Failure("\(failure.reason); over the limit of \(limit)"))
        }
        noteHeadway(upTo: gain.upperBound)
        return .goOn
    }

    private mutating func wait(after failure: TransferFailure) -> Decision {
        guard let backOff = remainingBackOffs.popFirst() else { return .giveUp(failure.reason) }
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
        case .brokenConnection, .silentConnection, .leftBehind: true
        case .refused(let status, _): status == Status.tooManyRequests || status == Status.serviceUnavailable
        case .unreachable, .timedOut, .badRedirect, .other: false
        }
    }
}
