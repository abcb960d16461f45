import Checking

@MainActor
func checkUnstructured(on stage: Stage) async throws {
    let scene = stage.scene("The profile is closed")
    let task = scene.task { try await names(in: loadProfile(from: scene.server)) }
    try await scene.cancelPartWay("the profile is closed: task.cancel()", by: task.cancel)
    try await scene.expect("loadProfile never ended after its cancel.") { task.hasEnded }
    await scene.wait { scene.count(.sending) == 0 }
    let ending = task.hasThrown ? "threw" : "returned the profile"
    try stage.conclude(["The server saw \(scene.hangUpCount) of \(scene.requests.count) hang up, and it \(ending)."])

    try stage.require(
        scene.count(.sent) == 0,
        or: "A download ran to its end. A Task { } is no child of the task that made it, so the cancel stops short.")
    try stage.require(task.hasThrown, or: "Cancelled, it should throw.")
    for slowName in ["avatar", "banner"] { try await checkACancel(whileOnlyThisLoads: slowName, on: stage) }
    try await checkAProfileThatStays(on: stage)
}

@MainActor
private func checkACancel(whileOnlyThisLoads slowName: String, on stage: Stage) async throws {
    let server = Scene.Server(beats: { $0 == slowName ? 6 : 0.5 })
    let scene = stage.scene("The profile is closed when only the \(slowName) is left", server)
    let task = scene.task { try await names(in: loadProfile(from: scene.server)) }
    let isTime = { @Sendable (status: SlowLine.Status) in
        status.visits.contains { $0.name == slowName && $0.fraction >= 0.4 }
    }
    try await scene.cancel("the profile is closed: task.cancel()", when: isTime, by: task.cancel)
    await scene.wait { scene.state(of: slowName) != .sending }
    try stage.require(scene.state(of: slowName) == .hungUp, or: "A later cancel did not reach the \(slowName).")
}

@MainActor
private func checkAProfileThatStays(on stage: Stage) async throws {
    let scene = stage.scene(
        "The profile stays, and the banner comes first", Scene.Server(beats: { $0 == "avatar" ? 2 : 1 }))
    scene.server.line.pause()
    let task = scene.task { try await names(in: loadProfile(from: scene.server)) }
    try await scene.expect("It loads one photo after the other. They should load at the same time.") {
        scene.requests.count == 2
    }
    scene.server.line.carryOn()
    await scene.wait { task.hasEnded }
    try stage.require(task.value == ["avatar", "banner"], or: "With no cancel, each photo should be in its place.")
}

private func names(in profile: Profile) -> [String] {
    [profile.avatar.name, profile.banner.name]
}
