import Checking

@MainActor
func checkMainThread(on stage: Stage) async throws {
    let scene = stage.scene("Rows appear", beats: 1)
    let names = (1...stage.setup.jobs).map { "photo \($0)" }
    var shown: [String] = []
    var longestStall = 0.0
    var waitedCount = 0
    for name in names {
        let start = scene.notes.time
        scene.notes.lane("main thread", .blocked)
        loadRow(name, from: scene.server) { photo in shown.append(photo?.name ?? "nothing") }
        scene.notes.lane("main thread", .nothing)
        longestStall = max(longestStall, scene.notes.time - start)
        if scene.state(of: name) == .sent { waitedCount += 1 }
        await scene.pass(beats: 0.1)
    }
    try await scene.expect("Some rows were never shown: call show once for each.") { shown.count >= names.count }
    try stage.conclude([
        "The screen's longest stall was \(Words.duration(longestStall)).",
        "It waited for \(waitedCount) of \(Words.count(names.count, "photo")).",
    ])

    try stage.require(
        waitedCount == 0, or: "loadRow returned only once its photo had come, and until then nothing could be drawn.")
    await scene.waitForQuiet()
    try stage.require(shown.sorted() == names.sorted(), or: "It showed \(shown). Each row should get its photo, once.")
    try await checkThatTheWaitIsNotJustPutOff(on: stage)
}

@MainActor
private func checkThatTheWaitIsNotJustPutOff(on stage: Stage) async throws {
    let scene = stage.scene("One slow photo", beats: 10)
    var wasFreeMeanwhile = false
    loadRow("photo", from: scene.server) { _ in }
    await scene.wait {
        if scene.requests.contains(where: { $0.state == .sending && $0.fraction > 0.1 }) { wasFreeMeanwhile = true }
        return wasFreeMeanwhile || scene.count(.sent) > 0
    }
    try stage.require(
        wasFreeMeanwhile,
        or: "The wait is still on the main thread, only later. DispatchQueue.main, and a Task made there, run on it.")
}
