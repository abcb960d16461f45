import Checking
import Foundation

private let photosInPage: Int = 5

@MainActor
func checkCancel(on stage: Stage) async throws {
    if stage.setup.purpose == .lesson { try await measureAFling(on: stage) }
    try await checkACancelPartWay(on: stage)
    try await checkAPageThatStays(on: stage)
}

/// Pages leave before their first photo is in, and the last one stays. The result is a line of a table.
@MainActor
private func measureAFling(on stage: Stage) async throws {
    var server = Scene.Server(beats: { _ in 1.0 / 3 })
    server.isShared = true
    server.logsArrivals = false
    let scene = stage.scene("A fling", server)
    let line = scene.server.line
    let stay = 0.15 * stage.setup.beat
    let places = (0..<stage.setup.concurrency).map { _ in stage.queueWithItsOwnThread() }

    func show(page: Int) async -> PageLoader {
        let lane = "page \(page)"
        let loader = PageLoader(transfers(for: lane, in: scene)) { _ in }
        let place = places[(page - 1) % places.count]
        let isFree = page <= places.count
        scene.notes.lane(lane, .waiting)
        place.addOperation(loader)
        if isFree { await scene.wait { scene.state(of: "\(lane)/1") != nil } }
        return loader
    }

    line.pause()
    var loaders = [await show(page: 1)]
    line.carryOn()
    var arrivalOfLastPage = 0.0
    for page in 1...stage.setup.jobs {
        let leavingTime = line.status.busyTime + stay
        let isTime = { @Sendable (status: SlowLine.Status) in status.busyTime >= leavingTime }
        try await scene.cancel("page \(page) leaves: cancel()", lane: "page \(page)", when: isTime) {
            loaders[page - 1].cancel()
            arrivalOfLastPage = line.status.busyTime
            loaders.append(await show(page: page + 1))
        }
    }

    let lastLane = "page \(loaders.count)"
    line.pause { status in status.visits.filter { $0.lane == lastLane && $0.state == .sent }.count == photosInPage }
    await scene.wait { line.isPaused }
    let timeToPicture = line.status.busyTime - arrivalOfLastPage
    scene.notes.log("\(lastLane), where the list stopped, took \(Words.duration(timeToPicture))")
    line.carryOn()
    await scene.wait { loaders.allSatisfy(\.isFinished) }

    let sent = scene.requests.map(\.bytesSent).reduce(0, +)
    let wasted = scene.requests.filter { $0.lane != lastLane }.map(\.bytesSent).reduce(0, +)
    let cells = [
        Words.column(Words.duration(timeToPicture), width: 18), Words.column(Words.bytes(wasted), width: 15),
        Words.column(Words.bytes(sent), width: 14),
        Words.column("\(scene.hangUpCount) of \(scene.requests.count)", width: 12),
    ]
    try stage.conclude([cells.joined()])
}

@MainActor
private func checkACancelPartWay(on stage: Stage) async throws {
    let scene = stage.scene("The page leaves during its first photo", beats: 3)
    let loader = PageLoader(transfers(for: "page", in: scene)) { _ in }
    stage.queueWithItsOwnThread().addOperation(loader)
    try await scene.cancelPartWay("the page leaves: cancel()", by: loader.cancel)
    try await scene.expect("The operation never finished after its cancel.") { loader.isFinished }
    await scene.waitForQuiet()

    try stage.require(loader.isCancelled, or: "isCancelled is false after cancel(): an override has to call super.")
    try stage.require(
        scene.requests.count == 1,
        or: "After the cancel it asked for \(Words.count(scene.requests.count - 1, "more photo")). cancel() only "
            + "sets a flag, and main() has to look at it before each one.")
    try stage.require(
        scene.hangUpCount == 1,
        or: "It asked for nothing more, but the photo under way ran to its end. main() cannot look at the flag while "
            + "it waits, so something else has to hang up.")
}

@MainActor
private func checkAPageThatStays(on stage: Stage) async throws {
    let scene = stage.scene("The page stays", beats: 0.5)
    let shownCount = Guarded(0)
    let loader = PageLoader(transfers(for: "page", in: scene)) { _ in shownCount.change { $0 += 1 } }
    stage.queueWithItsOwnThread().addOperation(loader)
    try await scene.expect("With no cancel, the operation never finished.") { loader.isFinished }
    try stage.require(
        shownCount.value == photosInPage,
        or: "With no cancel, it had shown \(shownCount.value) of its \(photosInPage) photos when it finished.")
}

private func transfers(for page: String, in scene: Scene) -> [Transfer] {
    (1...photosInPage).map { scene.server.transfer(of: "\(page)/\($0)") }
}
