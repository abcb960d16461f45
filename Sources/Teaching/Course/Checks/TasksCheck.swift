import Checking

@MainActor
func checkTasks(on stage: Stage) async throws {
    let scene = stage.scene("The rows leave the view")
    let names = (1...stage.setup.jobs).map { "row \($0)" }
    let task = scene.task { await loadRows(names, from: scene.server) }
    let allAreUnderWay = { @Sendable (status: SlowLine.Status) in
        let haveAllBegun = status.visits.filter(\.hasConnected).count == names.count
        return status.visits.contains { $0.fraction >= (haveAllBegun ? 0.4 : 0.9) }
    }
    try await scene.cancel("the rows leave: task.cancel()", when: allAreUnderWay, by: task.cancel)
    try await scene.expect("The task never ended: its continuation has to be resumed, even after a cancel.") {
        task.hasEnded
    }
    await scene.wait { scene.count(.sending) == 0 }
    try stage.conclude(["Task: the server saw \(scene.hangUpCount) of \(scene.requests.count) hang up."])

    try stage.require(
        scene.count(.sent) == 0,
        or: "The downloads ran to their end. The child tasks were cancelled, but a continuation knows nothing of that.")
    try stage.require(scene.requests.count == names.count, or: "The rows should still load at the same time.")
    // A continuation that is resumed twice crashes at the second time.
    await scene.waitForQuiet()
    try await checkRowsThatStay(on: stage)
}

@MainActor
private func checkRowsThatStay(on stage: Stage) async throws {
    let scene = stage.scene("The rows stay", beats: 1)
    let names = ["row 1", "row 2"]
    let task = scene.task { await loadRows(names, from: scene.server) }
    await scene.wait { task.hasEnded }
    try stage.require(task.value?.map(\.name).sorted() == names, or: "With no cancel, it should return every photo.")
}
