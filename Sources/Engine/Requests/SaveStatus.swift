import Catalog

/// How far a save of some rows has got.
package struct SaveStatus: Equatable, Sendable {
    package struct RowFailure: Equatable, Sendable {
        package let row: RowIndex
        package let reason: String

        package init(row: RowIndex, reason: String) {
            self.row = row
            self.reason = reason
        }
    }

    package let folder: String
    package let total: Int
    package var savedCount: Int = 0
    package private(set) var failedCount: Int = 0
    package private(set) var firstFailure: RowFailure?
    package var wasCancelled: Bool = false
    /// After a cancel, the rows under way still have to end.
    package var isOver: Bool = false

    package init(folder: String, total: Int) {
        self.folder = folder
        self.total = total
    }

    package var fraction: Double { Double(savedCount + failedCount) / Double(max(1, total)) }

    package mutating func count(_ failure: RowFailure) {
        failedCount += 1
        if firstFailure == nil { firstFailure = failure }
    }
}
