import Support

/// How many bytes of a download came in the last second.
struct RateMeter: Sendable {
    private struct Slice {
        let start: Seconds
        var byteCount: Int = 0
    }

    /// Pieces that come closer together are counted as one, since there may be thousands in a second.
    private static let sliceLength: Seconds = 0.1

    private var slices: [Slice] = []
    private var received: Int = 0

    mutating func record(received total: Int, at time: Seconds) {
        slices.removeAll { time - $0.start >= 1 }
        let hasOpenSlice = slices.contains { time - $0.start < Self.sliceLength }
        if !hasOpenSlice { slices.append(Slice(start: time)) }
        slices[slices.count - 1].byteCount += total - received
        received = total
    }

    func bytesPerSecond(at time: Seconds) -> Int {
        slices.filter { time - $0.start < 1 }.reduce(0) { $0 + $1.byteCount }
    }
}
