import Bytes

/// Tells a reader that goes through all the pictures from one that looks at some. The first gets them in long ranges,
/// and not with a request for each.
struct Streak {
    /// Pictures are opened several at a time, and so not quite in order.
    private static let reach: Int = 64
    /// For each one that is sent for early, so many have been read.
    private static let picturesForEachAhead: Int = 8

    private var lastRow: Int = 0
    private var length: Int = 0

    /// The row and those after it that are worth sending for with it. Neighbours get the same end, and so one request.
    mutating func rows(from row: Int, bytesInEach: Int) -> Range<Int> {
        length = abs(row - lastRow) <= Self.reach ? length + 1 : 0
        lastRow = row
        let affordable = min(length / Self.picturesForEachAhead, ReadAhead.widest / 2 / max(1, bytesInEach))
        var blockLength = 1
        while 2 * blockLength <= affordable { blockLength *= 2 }
        return row..<(row / blockLength + 1) * blockLength
    }
}
