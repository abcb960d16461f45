import Checking

@MainActor
func checkStaleRow(on stage: Stage) async throws {
    let scene = stage.scene("The row wants another picture", beats: 3)
    var painted: [String] = []
    let painter = RowPainter(server: scene.server) { _, photo in
        painted.append(photo.name)
        let isStale = photo.name == "sepia" && scene.state(of: "grayscale") != nil
        scene.notes.lane("row shows", isStale ? .wronglyShowing(photo.name) : .showing(photo.name))
        scene.notes.log("the row is painted \(photo.name)")
    }
    scene.notes.lane("sepia", .waiting)
    scene.notes.lane("grayscale", .nothing)
    scene.notes.lane("on file", .showing("1"))
    scene.notes.lane("row shows", .nothing)
    painter.load("sepia", row: 0)
    let isWellOn = { @Sendable (status: SlowLine.Status) in status.visits.contains { $0.fraction >= 0.6 } }
    try await scene.cancel("the row now wants grayscale: cancel()", when: isWellOn) {
        painted = []
        painter.load("grayscale", row: 0)
        scene.notes.lane("on file", .showing("2"))
    }
    var wasLost = false
    try await scene.expect("The row never got its grayscale picture.") {
        if painted.contains("grayscale") { return true }
        if !wasLost, !painter.isLoading(row: 0) {
            wasLost = true
            scene.notes.lane("on file", .wentWrong)
            scene.notes.log("nothing is on file, though attempt 2 still runs")
        }
        return false
    }
    scene.notes.lane("on file", .nothing)
    await scene.pass(beats: 1.5)
    try stage.conclude([
        "The row wanted grayscale, and was painted \(painted.joined(separator: ", then ")).",
        wasLost
            ? "Attempt 1 removed attempt 2, which nobody could then cancel."
            : "Attempt 2 stayed on file until it completed.",
    ])

    try stage.require(
        painted == ["grayscale"], or: "The row was painted sepia after it had asked for grayscale. Whose result is it?")
    try stage.require(!wasLost, or: "The old attempt removed the new one's entry, so nobody could have cancelled it.")
    try stage.require(!painter.isLoading(row: 0), or: "The row has its picture, and still counts as loading.")
    try await checkAResultThatIsAlreadyOnItsWay(on: stage)
}

@MainActor
private func checkAResultThatIsAlreadyOnItsWay(on stage: Stage) async throws {
    let scene = stage.scene("The old attempt ends while the main thread is busy", beats: 2)
    var painted: [String] = []
    let painter = RowPainter(server: scene.server) { _, photo in painted.append(photo.name) }
    painter.load("sepia", row: 0)
    try await scene.holdTheMainThreadUntilTheArrival(of: "sepia")
    scene.notes.markCancel()
    let paintedBefore = painted.count
    painter.load("grayscale", row: 0)
    try await scene.expect("The row never got its grayscale picture.") { painted.contains("grayscale") }
    try stage.require(
        painted.count == paintedBefore + 1,
        or: "Sepia was painted. Its attempt had finished before the cancel, so isCancelled stayed false, and its "
            + "result was already waiting for the main thread. Ask there whether it is still the row's attempt.")
}
