import Checking
import Foundation

@MainActor
func checkTableView(on stage: Stage) async throws {
    let scene = stage.scene("The table scrolls", beats: 2)
    let screen = TableScreen(in: scene)
    let first = [1, 2, 3, 4]
    let second = [21, 22]
    // On one core, the second download has to wait for Dispatch to add a thread.
    scene.server.line.pause()
    screen.scroll(to: first)
    await scene.wait { scene.requests.count >= TableScreen.queueWidth }
    scene.server.line.carryOn()
    var scrollTime = 0.0
    var arrivedInTime = 0
    try await scene.cancelPartWay("rows 1 to 4 leave, and 21 and 22 appear") {
        scrollTime = scene.notes.time
        arrivedInTime = scene.count(.sent)
        screen.scroll(to: second)
    }
    try await scene.expect("Rows 21 and 22 never got their photos.") { Set(second).isSubset(of: screen.shown) }
    let wait = Words.duration(scene.notes.time - scrollTime)
    await scene.wait { scene.count(.sending) == 0 }
    let goneCount = first.filter { scene.state(of: "row \($0)") == .sent }.count - arrivedInTime
    let spinnerCount = second.filter { screen.table.isLoading(row: $0) }.count
    try stage.conclude([
        "The new rows took \(wait); \(goneCount) of the 4 that left came in afterwards.",
        "Left in the dictionary: \(Words.count(spinnerCount, "finished operation")).",
    ])

    try stage.require(
        goneCount == 0,
        or: "\(goneCount) of the rows that left were downloaded, while the new rows waited. The queue still holds an "
            + "operation that the dictionary has let go.")
    try stage.require(screen.shown.sorted() == second, or: "It showed rows \(screen.shown), instead of 21 and 22.")
    try stage.require(spinnerCount == 0, or: "Rows that have their photos still count as loading. Clear the entry.")
    try await checkAScrollByOneRow(on: stage)
    try await checkARowThatComesBack(on: stage)
    try await checkARowThatComesBackAsItsPhotoArrives(on: stage)
}

@MainActor
private func checkAScrollByOneRow(on stage: Stage) async throws {
    var server = Scene.Server(beats: { _ in 2 })
    server.missing = ["row 3"]
    let scene = stage.scene("The table scrolls by one row, and row 3 has no photo", server)
    let screen = TableScreen(in: scene)
    screen.scroll(to: [1, 2])
    try await scene.cancelPartWay("row 1 leaves, and row 3 appears") { screen.scroll(to: [2, 3]) }
    try await scene.expect("Row 2 stayed in view, and never got its photo. Cancel only the row that leaves.") {
        screen.shown.contains(2)
    }
    try await scene.expect("A row whose download failed counts as loading for ever. Clear its entry too.") {
        scene.count(.notFound) > 0 && !screen.table.isLoading(row: 3)
    }
}

@MainActor
private func checkARowThatComesBack(on stage: Stage) async throws {
    let scene = stage.scene("A row leaves and comes straight back")
    let screen = TableScreen(in: scene)
    screen.scroll(to: [1])
    screen.table.willDisplay(row: 1)
    try await scene.cancelPartWay("row 1 leaves, and comes back") {
        screen.scroll(to: [])
        screen.scroll(to: [1])
    }
    var lostItsEntry = false
    try await scene.expect("The row that came back never loaded: its cancelled operation was still on file.") {
        let isDownloading = scene.requests.dropFirst().contains { $0.state == .sending }
        if isDownloading, !screen.table.isLoading(row: 1) { lostItsEntry = true }
        return screen.shown == [1]
    }
    try stage.require(scene.requests.count == 2, or: "A row that was already loading was asked for again.")
    try stage.require(!lostItsEntry, or: "The cancelled operation's completionBlock removed the new one's entry.")
}

@MainActor
private func checkARowThatComesBackAsItsPhotoArrives(on stage: Stage) async throws {
    let scene = stage.scene("A row leaves and comes back just as its photo arrives", beats: 2)
    let screen = TableScreen(in: scene)
    screen.scroll(to: [1])
    try await scene.holdTheMainThreadUntilTheArrival(of: "row 1")
    scene.server.line.pause()
    scene.notes.markCancel()
    screen.scroll(to: [])
    screen.scroll(to: [1])
    await scene.pass(beats: 2)
    try stage.require(
        scene.count(.sending) == 0 || screen.table.isLoading(row: 1),
        or: "The old operation removed the new one's entry. It had finished before the cancel, so isCancelled stayed "
            + "false. Ask whether it is still the row's operation.")
}

/// Stands in for UITableView.
@MainActor
private final class TableScreen {
    static let queueWidth: Int = 2

    private(set) var shown: [Int] = []
    private let scene: Scene
    private var visible: [Int] = []

    private(set) lazy var table: PhotoTable = {
        let queue = OperationQueue()
        queue.maxConcurrentOperationCount = Self.queueWidth
        return PhotoTable(server: scene.server, queue: queue) { [weak self] row, _ in self?.shown.append(row) }
    }()

    init(in scene: Scene) {
        self.scene = scene
    }

    func scroll(to rows: [Int]) {
        for row in visible where !rows.contains(row) { table.didEndDisplaying(row: row) }
        for row in rows where !visible.contains(row) {
            scene.notes.lane("row \(row)", .waiting)
            table.willDisplay(row: row)
        }
        visible = rows
    }
}
