import Support

/// Whether a body only drips. It may then take days to fill the room that it has claimed.
struct Pace {
    private struct Reading {
        let time: Seconds
        let count: Int
    }

    /// Long enough to get over a hiccup of the network.
    private static let interval: Seconds = 3
    /// In bytes a second. At this rate the largest picture takes about an hour.
    private static let slowestFlow: Double = 50_000

    private(set) var isDripping: Bool = false
    private var lastReading: Reading?

    mutating func note(count: Int, at now: Seconds) {
        if let lastReading {
            let elapsed = now - lastReading.time
            guard elapsed >= Self.interval else { return }
            isDripping = Double(count - lastReading.count) / elapsed < Self.slowestFlow
        }
        lastReading = Reading(time: now, count: count)
    }
}
