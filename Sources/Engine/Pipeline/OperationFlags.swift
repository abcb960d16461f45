import Events

/// One operation's four flags, read from the operation itself.
package struct OperationFlags {
    package static let names: [String] = ["isReady", "isExecuting", "isFinished", "isCancelled"]

    package let stage: Stage
    /// In the order of `names`.
    package let values: [Bool]
    package let waitsFor: String

    init(_ stage: Stage, _ operation: AsyncOperation) {
        self.stage = stage
        values = [operation.isReady, operation.isExecuting, operation.hasEnded, operation.isCancelled]
        if operation.hasEnded {
            waitsFor = "nothing"
        } else if operation.isExecuting {
            waitsFor = stage == .download ? "its bytes" : "the CPU"
        } else {
            waitsFor = operation.isReady ? "a free slot" : "its download"
        }
    }
}

extension Pipeline {
    package func flags(of key: WorkKey) -> [OperationFlags] {
        guard let pair = pending.pairs[key] ?? spent[key] else { return [] }
        return [pair.download.map { OperationFlags(.download, $0) }, OperationFlags(.filter, pair.filter)].compactMap(
            \.self)
    }
}
