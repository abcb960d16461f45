import Checking

private let feedNames: [String] = (1...4).map { "photo \($0)" }

@MainActor
func checkStream(on stage: Stage) async throws {
    let scene = stage.scene("The reader is cancelled", beats: 1.5)
    let reader = read(upTo: feedNames.count, in: scene)
    var sentBefore = 0
    let isInSecondPhoto = { @Sendable (status: SlowLine.Status) in
        status.visits.dropFirst().contains { $0.fraction >= 0.4 }
    }
    try await scene.cancel("the feed is closed: reader.cancel()", when: isInSecondPhoto) {
        sentBefore = scene.count(.sent)
        reader.cancel()
    }
    try await scene.expect("The reader's loop never ended after its cancel.") { reader.hasEnded }
    await scene.waitForQuiet()
    let laterCount = scene.count(.sent) - sentBefore
    try stage.conclude(["After the reader had gone, the server sent \(Words.count(laterCount, "more photo"))."])

    try stage.require(
        laterCount == 0,
        or: "The reader's loop ended, but \(Words.count(laterCount, "more photo")) came for nobody. The producer is a "
            + "task of its own, and only a cancel of that task stops its download.")
    try await checkAReaderThatLeavesAndOneThatStays(on: stage)
}

@MainActor
private func checkAReaderThatLeavesAndOneThatStays(on stage: Stage) async throws {
    let short = stage.scene("The reader wants only the first photo", beats: 3)
    let leaver = read(upTo: 1, in: short)
    await short.wait { leaver.hasEnded }
    await short.waitForQuiet()
    try stage.require(
        short.count(.sent) == 1, or: "The reader left its loop after one photo, and the downloads went on.")

    let long = stage.scene("The reader wants them all", beats: 0.5)
    let stayer = read(upTo: .max, in: long)
    try await long.expect("After the last photo, the stream never finished.") { stayer.hasEnded }
    try stage.require(stayer.value == feedNames, or: "With no cancel, the reader should get every photo, in order.")
}

@MainActor
private func read(upTo limit: Int, in scene: Scene) -> WatchedTask<[String]> {
    scene.task("the reader") {
        var names: [String] = []
        for await photo in feed(of: feedNames, from: scene.server) {
            names.append(photo.name)
            if names.count == limit { break }
        }
        return names
    }
}
