import Networking
import Support

/// One request of a download. Its identity tells its events from stragglers of one that was hung up.
/// Guarded by the lock of `WebBytes`.
final class SentRequest: @unchecked Sendable {
    struct Reply {
        let response: Response
        let beganAt: Seconds
        var byteCount: Int = 0
    }

    let request: Request
    var transfer: Transfer?
    var reply: Reply?

    init(_ request: Request) {
        self.request = request
    }
}

/// The request for a file's next part, which is sent while the present part still arrives.
struct EarlyRequest {
    let sent: SentRequest
    let limit: Int
    /// They wait for their turn.
    var events: [TransferEvent] = []

    var byteCount: Int { sent.reply?.byteCount ?? 0 }

    /// On a very slow line it may do so only because it waits behind the present part.
    var hasTimedOut: Bool {
        guard case .failed(let failure) = events.last else { return false }
        return failure.cause == .timedOut
    }
}
