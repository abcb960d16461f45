import Support

/// One direction of a line, as arithmetic: bytes wait in a queue, leave it at the line's speed, and then travel.
struct Bottleneck {
    /// What a router with a sensible buffer holds.
    static let longestQueue: Seconds = 0.04

    private let bytesPerSecond: Double
    private let travelTime: Seconds
    /// When the last byte in the queue will have left it.
    private var emptyAt: Seconds = 0
    private(set) var byteCount: Int = 0

    init(bitsPerSecond: Double, travelTime: Seconds) {
        bytesPerSecond = bitsPerSecond / Double(UInt8.bitWidth)
        self.travelTime = travelTime
    }

    var hasRoomFrom: Seconds { emptyAt - Self.longestQueue }
    var lastArrival: Seconds { emptyAt + travelTime }

    /// Puts bytes into the queue, and returns when they reach the far end. An idle line has saved up nothing.
    mutating func admit(_ count: Int, at now: Seconds) -> Seconds {
        byteCount += count
        emptyAt = max(emptyAt, now) + Double(count) / bytesPerSecond
        return lastArrival
    }
}
