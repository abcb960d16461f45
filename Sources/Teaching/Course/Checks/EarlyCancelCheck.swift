import Checking
import Foundation

@MainActor
func checkEarlyCancel(on stage: Stage) async throws {
    let scene = stage.scene("The row leaves while its task is on an earlier step", beats: 3)
    let stepTime = 2 * stage.setup.beat
    // The earlier step waits for the script's cancel, but not for a learner's.
    let mayGoOn = Guarded(stage.setup.cue == .key)
    scene.notes.lane("earlier step", .running)
    let task = scene.task {
        while !mayGoOn.value || scene.notes.time < stepTime { await scene.pass(beats: 0.02) }
        scene.notes.lane("earlier step", .done)
        scene.notes.log("the task calls downloadPhoto")
        return await downloadPhoto("photo", from: scene.server)
    }
    await scene.cue("the row leaves: task.cancel()") { scene.notes.time >= stepTime / 2 }
    task.cancel()
    mayGoOn.value = true
    try await scene.expect("The task never ended: its continuation has to be resumed, even after a cancel.") {
        task.hasEnded
    }
    await scene.wait { scene.count(.sending) == 0 }
    let percent = Int((scene.requests.first?.fraction ?? 0) * 100)
    let ranToItsEnd = scene.count(.sent) > 0
    try stage.conclude([ranToItsEnd ? "The download ran to its end." : "The download was stopped at \(percent)%."])

    try stage.require(
        !ranToItsEnd,
        or: "The download ran to its end. For a task that is already cancelled, onCancel runs first, and finds nothing."
    )
    try await checkACancelDuringTheCall(on: stage)
    try await checkALaterCancelAndNone(on: stage)
}

@MainActor
private func checkACancelDuringTheCall(on stage: Stage) async throws {
    let isInTheCall = Guarded(false)
    var server = Scene.Server(beats: { _ in 5 })
    server.onChange = { visit, _ in
        guard visit.state == .prepared else { return }
        // Holds the call open, so that the cancel lands inside it.
        isInTheCall.value = true
        Thread.sleep(forTimeInterval: 0.3)
    }
    let scene = stage.scene("The row leaves just as its request is made", server)
    let task = scene.task { await downloadPhoto("photo", from: scene.server) }
    // The scene's own wait would ask the server, which is being held.
    while !isInTheCall.value, !task.hasEnded { await scene.pass(beats: 0.02) }
    scene.notes.markCancel()
    task.cancel()
    try await scene.expect("The task never ended after its cancel.") { task.hasEnded }
    await scene.waitForQuiet()
    try stage.require(
        scene.count(.sent) == 0,
        or: "A cancel during server.request was lost. A look at the flag beforehand only makes the gap smaller.")
}

@MainActor
private func checkALaterCancelAndNone(on stage: Stage) async throws {
    let late = stage.scene("The row leaves during the download")
    let cancelled = late.task { await downloadPhoto("photo", from: late.server) }
    try await late.cancelPartWay("the row leaves: task.cancel()", by: cancelled.cancel)
    await late.wait { cancelled.hasEnded }
    try stage.require(late.hangUpCount == 1, or: "A cancel during the download no longer hangs up.")

    let calm = stage.scene("The row stays", beats: 1)
    let whole = calm.task { await downloadPhoto("photo", from: calm.server)?.name }
    await calm.wait { whole.hasEnded }
    try stage.require(whole.value == "photo", or: "With no cancel, it should return the photo.")
}
