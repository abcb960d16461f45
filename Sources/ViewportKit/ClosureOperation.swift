/// An operation for work that ends in a callback: it holds its place in the queue until `done` is called.
///
/// A cancel stops it only from starting. For work that can be interrupted, subclass `AsyncOperation`.
public final class ClosureOperation: AsyncOperation, @unchecked Sendable {
    /// Ends the operation. Any thread may call it.
    public typealias Done = @Sendable () -> Void

    private let work: @Sendable (_ done: @escaping Done) -> Void

    /// `work` is called when the operation starts, and should return at once.
    public init(_ work: @escaping @Sendable (_ done: @escaping Done) -> Void) {
        self.work = work
        super.init()
    }

    /// Starts the work.
    public override func main() {
        work { self.finish() }
    }
}
