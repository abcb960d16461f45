/// An operation for work that ends in a callback: it holds its place in the queue until `done` is called.
///
/// Its only state is immutable.
package final class ClosureOperation: AsyncOperation, @unchecked Sendable {
    package typealias Done = @Sendable () -> Void

    private let work: @Sendable (_ done: @escaping Done) -> Void

    package init(reporter: Reporter? = nil, _ work: @escaping @Sendable (_ done: @escaping Done) -> Void) {
        self.work = work
        super.init(reporter: reporter)
    }

    package override func main() {
        work { self.finish(self.isCancelled ? .cancelled : .finished) }
    }
}
