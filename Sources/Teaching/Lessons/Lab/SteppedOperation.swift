import Foundation
import Platform
import Support
import ViewportKit

/// An asynchronous operation whose life cycle is written out in the lesson, and walked through a key at a time.
///
/// Guarded by `storedPhase`.
final class SteppedOperation: Operation, @unchecked Sendable {
    enum Phase { case ready, executing, finished }
    /// When it is cancelled.
    enum Moment: String, CaseIterable { case never, before, during, after }

    private let lab: Lab
    private let finishing: (SteppedOperation) -> Void
    private let storedPhase: Locked<Phase> = Locked(.ready)
    private let hasStarted: Locked<Bool> = Locked(false)

    init(_ lab: Lab, finish: @escaping (SteppedOperation) -> Void) {
        self.lab = lab
        finishing = finish
    }

    var phase: Phase {
        get { storedPhase.current }
        set { storedPhase.withLock { $0 = newValue } }
    }

    override var isAsynchronous: Bool { true }
    override var isExecuting: Bool { phase == .executing }
    override var isFinished: Bool { phase == .finished }

    override func start() {
        Lifecycle.start(self)
        hasStarted.withLock { $0 = true }
    }

    func finish() {
        finishing(self)
    }

    func willChange(_ key: String) {
        lab.log("  willChangeValue(forKey: \"\(key)\")")
        willChangeValue(forKey: key)
    }

    func didChange(_ key: String) {
        lab.log("  didChangeValue(forKey: \"\(key)\")")
        didChangeValue(forKey: key)
    }

    /// Returns what became of an operation that depends on this one.
    func walk(cancel moment: Moment) throws -> String {
        let queue = OperationQueue.named("lesson", width: 2)
        let lane = lab.lane("cancel \(moment)")
        let dependent = ClosureOperation { done in done() }
        dependent.addDependency(self)
        lane.report(.enqueued)
        lab.log("a new operation and its dependent; cancel: \(moment)")
        logFlags()
        if moment == .before { try step("cancel", cancel) }
        try lab.waitForKey(to: "add it to a queue")
        queue.addOperations([dependent, self], waitUntilFinished: false)
        defer { release(dependent) }
        lane.report(.started)
        try lab.wait { hasStarted.current }
        logFlags()
        if moment == .during { try step("cancel", cancel) }
        if !isFinished { try step("finish", finish) }
        lane.report(.ended(isCancelled ? .cancelled : .finished))
        if moment == .after { try step("cancel", cancel) }
        let hasRun = try lab.wait(beats: 1) { dependent.isFinished } || dependent.isReady
        lab.log(hasRun ? "the dependent started" : "the dependent is still not ready")
        return "cancel \(moment):".padded(to: 15)
            + "isCancelled \(isCancelled), the dependent \(hasRun ? "started" : "never started")"
    }

    private func step(_ method: String, _ action: () -> Void) throws {
        try lab.waitForKey(to: "\(method) it")
        lab.log("\(method)()")
        action()
        logFlags()
    }

    private func logFlags() {
        lab.log("isReady \(isReady)  isExecuting \(isExecuting)  isFinished \(isFinished)  isCancelled \(isCancelled)")
    }

    /// Tells the queue what the broken version did not, so that it lets go of both operations.
    private func release(_ dependent: Operation) {
        while !hasStarted.current { sched_yield() }
        guard !dependent.isReady else { return }
        phase = .finished
        didChangeValue(forKey: "isFinished")
    }
}
