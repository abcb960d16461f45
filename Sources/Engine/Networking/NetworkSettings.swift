import Support

package struct NetworkSettings: Sendable {
    /// For connecting and for stalls. Slow progress never times out.
    package var timeout: Seconds = 20
    /// Transfers that waited for a server come back to it no more than this many at a time.
    package var concurrency: Int = 6
    package var certificateFile: String?
    /// Off for the program's own server, which no proxy could reach.
    package var usesProxy: Bool = true
    package var privateHeaders: PrivateHeaders = PrivateHeaders()
    /// Stands in for what is measured, so that a test on loopback can have a far server.
    var assumedDistance: Distance?

    package init() {}
}
