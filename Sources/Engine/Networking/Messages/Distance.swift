import Support

/// How far away a server is, by the times that one connection has taken.
package struct Distance: Equatable, Sendable {
    /// A server on this machine or the next desk answers sooner.
    private static let leastFarRoundTrip: Seconds = 0.01

    /// From opening the socket until a request could be sent.
    package let handshake: Seconds
    /// The shortest wait for a reply, if there has been one.
    package var latency: Seconds?

    /// At most. A busy machine lengthens the handshake and a slow server its replies, so the shorter of them counts.
    var roundTrip: Seconds { min(handshake, latency ?? .infinity) }

    /// Whether bytes are still on their way after a hang-up, and connecting again takes time.
    package var isFar: Bool { roundTrip >= Self.leastFarRoundTrip }
}
