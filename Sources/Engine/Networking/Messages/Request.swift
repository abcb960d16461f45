import Support

package struct Request: Equatable, Sendable {
    /// How long a request waits before it is sent.
    package enum Delay: Equatable, Sendable {
        case immediate
        case alone(Seconds)
        /// Every other request to the same host waits too.
        case withWholeHost(Seconds)
    }

    package let route: Route
    /// Lines such as `Range: bytes=100-`. They go with every redirect, so they must not be secret.
    package let headers: [String]
    /// A delayed request starts out held up, and no event says so: whoever delays it knows the reason.
    package let delay: Delay

    package init(_ address: WebAddress) {
        self.init(along: Route(address))
    }

    /// Starts where the route has got to, without asking for its redirects again.
    package init(along route: Route, headers: [String] = [], delay: Delay = .immediate) {
        self.route = route
        self.headers = headers
        self.delay = delay
    }
}
