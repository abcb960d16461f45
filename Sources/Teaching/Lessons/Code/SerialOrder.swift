import Foundation
import Platform
import Support
import ViewportKit

enum SerialOrder {
    typealias Note = @Sendable (String) -> Void

    static func run(_ version: Version, _ lab: Lab) throws -> [String] {
        let order = Locked<[String]>([])
        let queue = OperationQueue.named("serial", width: 1)
        for number in 1...lab.settings.jobs {
            let lane = lab.lane("job \(number)")
            lane.report(.enqueued)
            let note: Note = { part in
                lab.log("\(number) \(part)")
                lane.report(part == "now" ? .started : .ended(.finished))
                order.withLock { $0.append("\(number) \(part)") }
            }
            switch version {
            case .broken: queue.addOperation(block(lab, note))
            case .mended: queue.addOperation(held(lab, note))
            }
        }
        try lab.wait { order.current.count == 2 * lab.settings.jobs }
        return [order.current.joined(separator: ", ")]
    }

    // MARK: Broken

    /// One job, for a queue that runs one operation at a time.
    static func block(_ lab: Lab, _ note: @escaping Note) -> Operation {
        BlockOperation {
            note("now")
            lab.after(beats: 1) { note("later") }
            // The block returns, so the queue starts the next job.
        }
    }

    // MARK: Mended

    /// One job, for a queue that runs one operation at a time.
    static func held(_ lab: Lab, _ note: @escaping Note) -> Operation {
        ClosureOperation { done in
            note("now")
            lab.after(beats: 1) {
                note("later")
                done()  // Only now does the queue start the next job.
            }
        }
    }
}
