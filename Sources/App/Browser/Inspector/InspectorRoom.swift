import Support

/// Shares out the inspector's lines, since at 80×24 not everything fits. The lanes get what is left over.
struct InspectorRoom {
    private static let titleAndLegend: Int = 2
    /// Two rows that left the view, and two that are in it.
    private static let fewestLanes: Int = 4
    /// With this many more, the lanes can spare lines for what is only nice to have.
    private static let furtherLanes: Int = 3
    /// One after each part but the last.
    private static let mostGaps: Int = 5
    /// The log grows with the window, by a line for every so many.
    private static let linesForEachRemark: Int = 6
    private static let mostRemarks: Int = 7

    private(set) var queues: Int = 0
    private(set) var costs: Int = 0
    private(set) var selectedFlags: Int = 0
    private(set) var remarks: Int = 0
    private(set) var hasGaps: Bool = false
    private var spare: Int

    /// The parts take their lines in the order that they matter.
    init(height: Int, flagLines: Int, scoreLines: Int, costLines: Int) {
        spare = max(0, height - Self.titleAndLegend - Self.fewestLanes - flagLines - scoreLines)
        remarks = take(1)
        queues = take(1)
        selectedFlags = take(FlagTable.mostSelectedLines)
        // A scoreboard tells most of what the costs do.
        if scoreLines == 0 { costs = take(costLines) }
        _ = take(Self.furtherLanes)
        costs += take(costLines - costs)
        hasGaps = spare >= Self.mostGaps
        if hasGaps { spare -= Self.mostGaps }
        let wantedRemarks = (height / Self.linesForEachRemark).clamped(to: 1...Self.mostRemarks)
        remarks += take(wantedRemarks - remarks)
    }

    private mutating func take(_ wanted: Int) -> Int {
        let granted = min(wanted, spare)
        spare -= granted
        return granted
    }
}
