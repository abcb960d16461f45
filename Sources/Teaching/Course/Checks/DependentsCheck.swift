import Checking
import Foundation

@MainActor
func checkDependents(on stage: Stage) async throws {
    let scene = stage.scene("The row leaves the view")
    // An exercise has the race go the wrong way, which in an app it does only now and then.
    let filter = GivenFilter(in: scene, cancelTakes: stage.setup.purpose == .exercise ? 0.3 : 0)
    let work = RowWork(download: filter.download, filter: filter)
    work.start(downloads: OperationQueue(), filters: OperationQueue())
    try await scene.cancelPartWay("the row leaves: cancel()") {
        // From the hang-up on, the server answers at once.
        scene.server.line.pause { status in status.visits.contains { $0.state == .sending } }
        work.cancel()
    }
    try await scene.expect("The download never finished.") { filter.download.isFinished }
    // A filter with no dependency may rightly never have been enqueued.
    let hasFinished = await scene.wait { filter.isFinished }
    try stage.require(hasFinished || !filter.hadDependency.value, or: "The filter is stuck in its queue.")
    switch filter.input.value {
    case .notRun:
        scene.notes.lane("filter", .nothing)
        try stage.conclude(["The filter never ran."])
    case .nothing: try stage.conclude(["The filter ran on nothing."])
    case .photo: try stage.conclude(["The photo arrived before the cancel."])
    }

    try stage.require(scene.hangUpCount == 1, or: "The download was not cancelled.")
    try stage.require(
        !filter.lostDependencyFirst.value,
        or: "The dependency was removed before the filter was cancelled. That makes it ready, and it may start.")
    try stage.require(
        filter.wasToldToCancel.value || filter.input.value == .notRun,
        or: "The filter ran on nothing. A cancelled download still finishes, and that is all the filter waited for.")
    try stage.require(
        filter.input.value == .notRun,
        or: "The filter was cancelled too late: the end of the download had already started it. Cancel it first.")
    try await checkARowThatStays(on: stage)
}

@MainActor
private func checkARowThatStays(on stage: Stage) async throws {
    let scene = stage.scene("The row stays", beats: 1)
    let filter = GivenFilter(in: scene, cancelTakes: 0)
    RowWork(download: filter.download, filter: filter).start(downloads: OperationQueue(), filters: OperationQueue())
    await scene.wait { filter.isFinished }
    try stage.require(filter.input.value == .photo, or: "With no cancel, the filter should run on the photo.")
}

/// Guarded by each of its properties.
private final class GivenFilter: Operation, @unchecked Sendable {
    enum Input { case notRun, nothing, photo }

    let download: GivenDownload
    let input: Guarded<Input> = Guarded(.notRun)
    let wasToldToCancel: Guarded<Bool> = Guarded(false)
    let hadDependency: Guarded<Bool> = Guarded(false)
    let lostDependencyFirst: Guarded<Bool> = Guarded(false)
    private let notes: Recorder
    private let cancelDelay: TimeInterval

    init(in scene: Scene, cancelTakes cancelDelay: TimeInterval) {
        download = GivenDownload(scene.server.transfer(of: "download"))
        notes = scene.notes
        self.cancelDelay = cancelDelay
        notes.lane("download", .waiting)
        notes.lane("filter", .waiting)
    }

    override func main() {
        let hasPhoto = download.photo != nil
        input.value = hasPhoto ? .photo : .nothing
        notes.lane("filter", hasPhoto ? .done : .wentWrong)
        notes.log(hasPhoto ? "the filter runs, on the photo" : "the filter runs, on nil")
    }

    override func cancel() {
        wasToldToCancel.value = true
        Thread.sleep(forTimeInterval: cancelDelay)
        super.cancel()
    }

    override func addDependency(_ operation: Operation) {
        hadDependency.value = true
        super.addDependency(operation)
    }

    override func removeDependency(_ operation: Operation) {
        if !isCancelled, !operation.isFinished { lostDependencyFirst.value = true }
        super.removeDependency(operation)
    }
}
