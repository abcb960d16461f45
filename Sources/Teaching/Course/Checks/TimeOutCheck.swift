import Checking

@MainActor
func checkTimeOut(on stage: Stage) async throws {
    var server = Scene.Server(beats: { _ in 8 })
    // The cancel is the code's own, so the hang-up is the only sign of it.
    server.onChange = { visit, notes in
        if visit.state == .hungUp { notes.markCancel() }
    }
    let scene = stage.scene("The photo takes four times the limit", server)
    let limit = 2 * stage.setup.beat
    scene.notes.lane("the limit", .waiting)
    let task = scene.task { try await loadPhoto("photo", from: scene.server, within: .seconds(limit))?.name }
    await scene.pass(beats: 2)
    scene.notes.lane("the limit", .done)
    scene.notes.log("the time is up")
    try await scene.expect("loadPhoto never returned.") { task.hasEnded }
    let time = Words.duration(scene.notes.time)
    await scene.wait { scene.count(.sending) == 0 }
    let isNil = task.value == .some(nil)
    try stage.conclude([
        "With a limit of \(Words.duration(limit)), it returned \(isNil ? "nil" : "the photo") after \(time).",
        scene.hangUpCount > 0 ? "The download was hung up." : "The download ran to its end.",
    ])

    try stage.require(
        scene.hangUpCount == 1,
        or: "The download ran to its end, past the limit. Nothing cancelled it, and a group waits for all its tasks.")
    try stage.require(isNil, or: "Past the limit it should return nil, and not throw.")
    try await checkAPhotoInTime(on: stage)
    try await checkACancelFromOutside(on: stage)
}

@MainActor
private func checkAPhotoInTime(on stage: Stage) async throws {
    let scene = stage.scene("The same photo, and a limit of an hour", beats: 8)
    let task = scene.task { try await loadPhoto("photo", from: scene.server, within: .seconds(3600))?.name }
    try await scene.expect("The photo came, but it waited out the limit. The timer can be the loser too.") {
        task.hasEnded
    }
    try stage.require(task.value == "photo", or: "Within the limit, it should return the photo.")
}

@MainActor
private func checkACancelFromOutside(on stage: Stage) async throws {
    let scene = stage.scene("The caller is cancelled")
    let task = scene.task { try await loadPhoto("photo", from: scene.server, within: .seconds(3600)) }
    try await scene.cancelPartWay("the caller is cancelled", by: task.cancel)
    await scene.wait { task.hasEnded }
    try stage.require(
        scene.hangUpCount == 1, or: "The caller's cancel did not reach the download. Keep it a child task.")
}
