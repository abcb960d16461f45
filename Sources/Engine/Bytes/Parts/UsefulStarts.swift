import Support

/// How much of a host's latest files was needed, for pictures of one size.
struct UsefulStarts {
    enum Finding: Equatable {
        /// Enough of the file was left over to be worth not fetching.
        case start(byteCount: Int)
        case wholeFile
    }

    /// A part too many costs a round trip, which others fill. A hang-up too many holds up the line for longer.
    private static let rarestUsefulStart: Int = 4
    /// One file that needs more costs the page a round trip, which is worth a tenth more of each.
    private static let marginDivisor: Int = 10
    /// Short starts vary by more than that, and leave the line idle for most of a round trip anyway.
    private static let leastMargin: Int = 8000

    /// More than a screenful.
    private var recent: Recent<Finding> = Recent(limit: 16)

    mutating func note(_ finding: Finding) {
        recent.append(finding)
    }

    /// How much to ask for first. Nil where files are mostly needed whole.
    var usualStart: Int? {
        var starts: [Int] = []
        for case .start(let byteCount) in recent.values { starts.append(byteCount) }
        guard starts.count * Self.rarestUsefulStart >= recent.values.count else { return nil }
        guard let longest = starts.max(), let middle = starts.middleValue else { return nil }
        // One odd file should not make all the others dearer.
        let start = min(longest, 2 * middle)
        return start + max(start / Self.marginDivisor, Self.leastMargin)
    }
}
