import Foundation

enum Lifecycle {
    static func run(_ version: Version, _ lab: Lab) throws -> [String] {
        let chosen = lab.settings.text(of: .cancel)
        let finish = version == .broken ? finishQuietly : finish
        var results: [String] = []
        for moment in SteppedOperation.Moment.allCases {
            guard chosen == "each" || chosen == moment.rawValue else { continue }
            let operation = SteppedOperation(lab, finish: finish)
            results.append(try operation.walk(cancel: moment))
        }
        return results
    }

    // MARK: Both

    /// The queue learns of a change only through these two calls.
    static func start(_ operation: SteppedOperation) {
        operation.willChange("isExecuting")
        operation.phase = .executing
        operation.didChange("isExecuting")
        // A cancelled operation is started too, so that it can finish.
        if operation.isCancelled { operation.finish() }
    }

    // MARK: Broken

    static func finishQuietly(_ operation: SteppedOperation) {
        operation.willChange("isExecuting")
        operation.phase = .finished  // isFinished is true, but who knows?
        operation.didChange("isExecuting")
    }

    // MARK: Mended

    static func finish(_ operation: SteppedOperation) {
        operation.willChange("isExecuting")
        operation.willChange("isFinished")
        operation.phase = .finished
        operation.didChange("isExecuting")
        operation.didChange("isFinished")
    }
}
