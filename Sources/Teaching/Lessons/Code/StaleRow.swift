import Catalog
import Foundation
import Platform
import Support
import ViewportKit

enum StaleRow {
    struct Row {
        /// The number of the attempt that a scroll would cancel.
        var pending: Int?
        var painted: [String] = []
    }

    static func run(_ version: Version, _ lab: Lab) throws -> [String] {
        let row = Locked(Row())
        let wasLost = Locked(false)
        let queue = OperationQueue.named("filters", width: 2)
        func attempt(_ number: Int, making picture: String) -> Operation {
            lab.log("the row is in view: attempt \(number), \(picture)")
            row.withLock { $0.pending = number }
            let lane = lab.lane("attempt \(number)", .filter)
            let operation = ClosureOperation { done in
                lab.after(beats: 3) {
                    row.withLock { row in
                        if row.pending == nil { wasLost.withLock { $0 = true } }
                        switch version {
                        case .broken: trusting(number, picture, &row)
                        case .mended: careful(number, picture, &row)
                        }
                        let entry = row.pending.map { "\($0)" } ?? "none"
                        lab.log("attempt \(number) completed; pending: \(entry)")
                    }
                    done()
                }
            }
            lane.watch(operation)
            queue.addOperation(operation)
            return operation
        }
        let old = attempt(1, making: "sepia")
        lab.sleep(beats: 1)
        lab.log("the row leaves: cancel(), too late to stop the work")
        old.cancel()
        let new = attempt(2, making: "grayscale")
        try lab.wait { old.isFinished && new.isFinished }
        let painted = row.current.painted.joined(separator: ", then ")
        return [
            "The row wanted grayscale, and was painted \(painted).",
            wasLost.current
                ? "Attempt 1 removed attempt 2, which nobody could then cancel."
                : "Attempt 2 stayed on file until it completed.",
        ]
    }

    // MARK: Broken

    /// Called when any attempt at this row completes.
    static func trusting(_ attempt: Int, _ picture: String, _ row: inout Row) {
        // Whose entry is that, and is this picture still wanted?
        row.pending = nil
        row.painted.append(picture)
    }

    // MARK: Mended

    /// Called when any attempt at this row completes.
    static func careful(_ attempt: Int, _ picture: String, _ row: inout Row) {
        // A cancel cannot recall a result that is already on its way.
        guard row.pending == attempt else { return }
        row.pending = nil
        row.painted.append(picture)
    }
}
