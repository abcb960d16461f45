import Foundation
import Support
import ViewportKit

struct Oops: Error {}

/// An operation that runs until the test ends it, and notes what was done to it.
class Probe: AsyncOperation, @unchecked Sendable {
    private let listens: Bool
    private let ran = Locked(false)
    private let interruptions = Locked(0)

    init(listens: Bool = true) {
        self.listens = listens
    }

    var hasRun: Bool { ran.current }
    var interruptCount: Int { interruptions.current }

    override func main() {
        if listens {
            onCancel {
                self.interruptions.withLock { $0 += 1 }
                self.finish()
            }
        }
        ran.withLock { $0 = true }
    }
}

extension OperationQueue {
    convenience init(width: Int) {
        self.init()
        maxConcurrentOperationCount = width
    }
}

extension AsyncOperation {
    var outcomeName: String {
        switch outcome {
        case .finished: "finished"
        case .cancelled: "cancelled"
        case .failed: "failed"
        case nil: "not ended"
        }
    }
}
