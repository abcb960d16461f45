import Support

package enum TransferEvent: Sendable {
    /// The reply at the end of any redirects. Its status is 2xx, 304 or 416; any other is a failure.
    case response(Response)
    case body([UInt8])
    /// Nothing is arriving, for the reason given, until the next response or body.
    case heldUp(String)
    case finished
    case failed(TransferFailure)
}

/// Why a transfer ended early. Whether to try again is for its owner to decide, by the `cause`.
package struct TransferFailure: Error, Equatable, Sendable, CustomStringConvertible {
    package enum Cause: Equatable, Sendable {
        /// The server answered with an error.
        case refused(status: Int, retryAfter: Seconds?)
        /// The connection was made, and then reset or closed too soon.
        case brokenConnection
        /// The connection went dead and was given up. A new one may fare better.
        case silentConnection
        /// No connection could be made.
        case unreachable
        case timedOut
        case badRedirect
        /// It was left to land, and did not do so in time.
        case leftBehind
        /// No such host, an untrusted certificate, a reply that is not HTTP, and the like.
        case other
    }

    package let cause: Cause
    package let reason: Failure
    /// How far the transfer had got.
    package let route: Route

    package init(cause: Cause, reason: Failure, route: Route) {
        self.cause = cause
        self.reason = reason
        self.route = route
    }

    package var description: String { reason.description }
}
