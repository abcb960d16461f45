import Checking
import Foundation

private let tiles: [Int] = Array(1...10)

@MainActor
func checkLongLoop(on stage: Stage) async throws {
    let scene = stage.scene("The picture is closed")
    let begunCount = Guarded(0)
    let tileTime = 0.5 * stage.setup.beat
    // The script's cancel comes during this tile, which waits for it.
    let scriptsTile = stage.setup.cue == .key ? nil : 4
    let isCancelled = Guarded(false)
    let task = scene.task { [notes = scene.notes] in
        try await sharpenPicture(tiles: tiles) { tile in
            begunCount.change { $0 += 1 }
            notes.lane("tile", .showing("\(tile)"))
            compute(for: tileTime)
            while tile == scriptsTile, !isCancelled.value { compute(for: tileTime / 10) }
            notes.lane("tile", .nothing)
            return -tile
        }
    }
    await scene.cue("the picture is closed: task.cancel()") { begunCount.value == scriptsTile }
    task.cancel()
    let begunBefore = begunCount.value
    isCancelled.value = true
    while !task.hasEnded { await scene.pass(beats: 0.1) }
    let laterCount = begunCount.value - begunBefore
    try stage.conclude([
        "It began \(Words.count(laterCount, "more tile")) after the cancel, and "
            + (task.hasThrown ? "threw." : "returned \(Words.count(task.value?.count ?? 0, "tile")).")
    ])

    try stage.require(
        laterCount == 0,
        or: "It began \(Words.count(laterCount, "more tile")) after the cancel. An await does not look at the flag, "
            + "so the loop has to, each time round.")
    try stage.require(task.hasThrown, or: "It stopped, but returned part of a picture as if it were the whole. Throw.")
    try await checkAnEarlyCancelAndNone(on: stage)
}

@MainActor
private func checkAnEarlyCancelAndNone(on stage: Stage) async throws {
    let early = stage.scene("The picture is closed before the first tile")
    let hasBegun = Guarded(false)
    let cancelled = early.task {
        withUnsafeCurrentTask { $0?.cancel() }
        return try await sharpenPicture(tiles: tiles) { tile in
            hasBegun.value = true
            return tile
        }
    }
    await early.wait { cancelled.hasEnded }
    try stage.require(!hasBegun.value, or: "It began a tile though it was already cancelled. Look before each tile.")

    let calm = stage.scene("The picture stays open")
    let whole = calm.task { try await sharpenPicture(tiles: tiles) { -$0 } }
    await calm.wait { whole.hasEnded }
    try stage.require(whole.value == tiles.map { -$0 }, or: "With no cancel, it should return every tile, in order.")
}

/// Like real computing, it holds its thread and takes no notice of a cancel.
private func compute(for seconds: TimeInterval) {
    Thread.sleep(forTimeInterval: seconds)
}
