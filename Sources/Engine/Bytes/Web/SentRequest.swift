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
    var wasRefusedForGood: Bool = false

    init(_ request: Request) {
        self.request = request
    }
}
