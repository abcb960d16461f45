import Checking
import Foundation

@MainActor
func checkLifecycle(on stage: Stage) async throws {
    let scene = stage.scene("An operation and its dependent", beats: 2)
    var lines: [String] = []
    var stuckMoments: [Setup.Moment] = []
    for moment in stage.setup.moments {
        let walk = Walk(moment, in: scene, on: stage)
        let hasStarted = try await walk.toTheEnd()
        if !hasStarted { stuckMoments.append(moment) }
        let label = "cancel \(moment):".padding(toLength: 15, withPad: " ", startingAt: 0)
        let fate = hasStarted ? "started" : "never started"
        lines.append(label + "isCancelled \(walk.operation.isCancelled), the dependent \(fate)")
    }
    try stage.conclude(lines)

    try stage.require(
        stuckMoments.count < stage.setup.moments.count,
        or: "isFinished turned true, but the dependent never started. The queue has to be told, after the change.")
    try stage.require(
        stuckMoments.isEmpty, or: "With a cancel, the dependent never started. A cancelled operation must finish too.")
    try stage.require(scene.count(.sent) == 2, or: "Each download that was not cancelled in time should arrive.")
}

/// One operation, taken through its life a step at a time.
@MainActor
private struct Walk {
    let operation: PhotoOperation
    private let dependent: Operation
    private let moment: Setup.Moment
    private let scene: Scene
    private let stage: Stage

    init(_ moment: Setup.Moment, in scene: Scene, on stage: Stage) {
        self.moment = moment
        self.scene = scene
        self.stage = stage
        operation = PhotoOperation(scene.server.transfer(of: "download"))
        dependent = BlockOperation { [notes = scene.notes] in
            notes.lane("dependent", .done)
            notes.log("the dependent started")
        }
        dependent.addDependency(operation)
    }

    /// Returns whether the dependent started.
    func toTheEnd() async throws -> Bool {
        scene.server.line.pause()
        scene.notes.lane("cancel", .showing("\(moment)"))
        scene.notes.log("a new operation and its dependent; cancel: \(moment)")
        logFlags()
        if moment == .before { try await cancel() }
        try await enqueue()
        if moment == .during {
            await letItGetHalfway()
            try await cancel()
        }
        await scene.step("let the server answer")
        scene.server.line.carryOn()
        try await scene.expect("isFinished never turned true (cancel: \(moment)).") { operation.isFinished }
        logFlags()
        if moment == .after { try await cancel() }

        // Time enough for an announcement to follow, even on a busy machine.
        await scene.pass(beats: max(1, 0.4 / scene.beat))
        if dependent.isReady { await scene.wait { dependent.isFinished } }
        if !dependent.isFinished {
            scene.notes.lane("dependent", .wentWrong)
            scene.notes.log("the dependent is still not ready")
        }
        await scene.pass(beats: 0.5)
        return dependent.isFinished
    }

    private func enqueue() async throws {
        await scene.step("add it to a queue")
        let queue = stage.queueWithItsOwnThread()
        scene.notes.lane("dependent", .waiting)
        OperationQueue().addOperation(dependent)
        scene.notes.log("it is added to a queue")
        queue.addOperation(operation)
        // The queue looks at isFinished once as start() returns, which would hide a missing call.
        let hasReturned = Guarded(false)
        queue.underlyingQueue?.async { hasReturned.value = true }
        try await scene.expect("start() did not return. It should only begin the work.") {
            let waitsInMain = !operation.isAsynchronous && operation.isExecuting
            return hasReturned.value || waitsInMain
        }
        logFlags()
    }

    private func letItGetHalfway() async {
        let line = scene.server.line
        line.pause { status in status.visits.contains { $0.state == .sending && $0.fraction >= 0.5 } }
        await scene.wait { line.isPaused }
        line.pause()
    }

    private func cancel() async throws {
        await scene.step("cancel it")
        scene.notes.markCancel()
        scene.notes.log("cancel()")
        operation.cancel()
        logFlags()
        let isInTime = moment != .after
        try stage.require(operation.isCancelled || !isInTime, or: "isCancelled is false after cancel(): call super.")
    }

    private func logFlags() {
        scene.notes.log(
            "isReady \(operation.isReady)  isExecuting \(operation.isExecuting)  isFinished \(operation.isFinished)  "
                + "isCancelled \(operation.isCancelled)")
    }
}
