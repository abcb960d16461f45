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
    try await checkAProfileThatStays(on: stage)
}

@MainActor
private func checkAProfileThatStays(on stage: Stage) async throws {
    let scene = stage.scene("The profile stays", beats: 1)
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
