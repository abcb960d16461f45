import Networking
import Support

/// How much of a long file to ask for at a time. With two such parts asked for the line stays full, and no more than
/// those can be in the way of the next screen.
struct PartLength {
    /// What 20 Mbit/s carry in a tenth of a second.
    private static let firstLength: Int = 256_000
    private static let shortestLength: Int = 128_000
    /// A line that wants longer ones clears any backlog in a moment, so its files are not divided.
    private static let longestLength: Int = 4_000_000
    private static let fastestGrowth: Double = 4
    /// Too short to notice as a delay, and long enough that requests are few.
    private static let shortestTime: Seconds = 0.1
    /// A part has to outlast the wait for the next one's reply.
    private static let latenciesInAPart: Double = 1.25

    private var idealLength: Int = Self.firstLength

    var length: Int? { idealLength <= Self.longestLength ? idealLength : nil }

    /// A reply has brought so many bytes in this time, counted from its first.
    mutating func note(byteCount: Int, in time: Seconds, from distance: Distance) {
        // A short reply arrives in one burst, which says nothing about the line.
        guard byteCount >= Self.shortestLength else { return }
        let idealTime = max(Self.shortestTime, (distance.latency ?? 0) * Self.latenciesInAPart)
        let growth = min(idealTime / time, Self.fastestGrowth)
        idealLength = max(Self.shortestLength, Int(Double(byteCount) * growth))
    }
}
