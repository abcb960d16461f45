import Support

/// The network that a server pretends to be behind.
package struct Link: Sendable {
    package static let unlimited: Link = Link(bitsPerSecond: 1e12, latency: 0)

    /// Shared by all connections.
    package var bitsPerSecond: Double
    /// From each request to the first byte of its reply.
    package var latency: Seconds

    package init(bitsPerSecond: Double, latency: Seconds) {
        self.bitsPerSecond = bitsPerSecond
        self.latency = latency
    }
}

/// The bytes that a link could have carried by now, and has not. An idle link saves up nothing.
struct Allowance {
    /// How often the link hands out bandwidth.
    static let tick: Seconds = 0.002
    /// The most that it saves up when the thread is late.
    private static let longestBurst: Seconds = 0.02

    private enum State {
        case idle
        case busy(refilledAt: Seconds)
    }

    private let bytesPerSecond: Double
    private var state: State = .idle
    private var bytes: Double = 0

    init(of link: Link) {
        bytesPerSecond = link.bitsPerSecond / Double(UInt8.bitWidth)
    }

    mutating func refill(at now: Seconds, senderCount: Int) {
        guard senderCount > 0 else {
            state = .idle
            bytes = 0
            return
        }
        let elapsed: Seconds
        switch state {
        case .idle: elapsed = Self.tick
        case .busy(let refilledAt): elapsed = now - refilledAt
        }
        // However slow the link, it can save up one byte for each sender.
        let limit = bytesPerSecond * Self.longestBurst + Double(senderCount)
        bytes = min(bytes + elapsed * bytesPerSecond, limit)
        state = .busy(refilledAt: now)
    }

    func share(among senderCount: Int) -> Int {
        Int(bytes) / senderCount
    }

    mutating func spend(_ count: Int) {
        bytes -= Double(count)
    }
}
