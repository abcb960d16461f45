import Checking
import Foundation

@MainActor
func checkFinishEarly(on stage: Stage) async throws {
    let scene = stage.scene("A row appears", beats: 3)
    let download = DownloadOperation(scene.server.transfer(of: "photo"))
    let inputs = Guarded<[Photo?]>([])
    scene.notes.lane("operation", .running)
    scene.notes.lane("filter", .waiting)
    startRow(download, on: OperationQueue()) { [notes = scene.notes] photo in
        notes.lane("filter", photo == nil ? .wentWrong : .done)
        notes.log(photo == nil ? "the filter runs, on nil" : "the filter runs, on the photo")
        inputs.change { $0.append(photo) }
    }
    try await scene.expect("The download never finished, so its filter never ran.") { download.isFinished }
    scene.notes.lane("operation", .done)
    scene.notes.log("the operation says isFinished")
    try await scene.expect("isFinished is true, but the queue was not told: call didChangeValue(forKey:).") {
        !inputs.value.isEmpty
    }
    let wasEarly = scene.state(of: "photo") != .sent
    await scene.wait { scene.count(.sending) == 0 }
    let firstInput: Photo? = inputs.value.first ?? nil
    let gotPicture = firstInput?.name == "photo"
    try stage.conclude([
        gotPicture
            ? "The filter waited, and got the picture." : "The filter got no picture: it ran before the bytes came."
    ])

    try stage.require(
        gotPicture || !wasEarly,
        or: "The filter ran before the photo came. The operation has to stay unfinished until its transfer calls back.")
    try stage.require(gotPicture, or: "The filter waited, but got nil. Set photo before the operation finishes.")
    try await checkAServerThatStalls(on: stage)
    try await checkADownloadThatIsCancelledFirst(on: stage)
}

@MainActor
private func checkAServerThatStalls(on stage: Stage) async throws {
    let scene = stage.scene("The server stalls for a while", beats: 1)
    let download = DownloadOperation(scene.server.transfer(of: "photo"))
    let dependent = QuickDependent(on: download)
    scene.server.line.pause()
    startRow(download, on: OperationQueue()) { _ in }
    await scene.pass(beats: 20)
    try stage.require(!download.isFinished, or: "It finished after a fixed time, though its photo had not come.")
    scene.server.line.carryOn()
    await scene.wait { dependent.finding.value != .notLookedYet }
    try stage.require(
        dependent.finding.value != .noPhoto,
        or: "It finished first and set photo afterwards, so a quick filter would find nil.")
}

/// Looks at the photo at the first moment that a dependent could. Guarded by `finding`.
private final class QuickDependent: Operation, @unchecked Sendable {
    enum Finding { case notLookedYet, photo, noPhoto }

    let finding: Guarded<Finding> = Guarded(.notLookedYet)
    private let download: DownloadOperation

    init(on download: DownloadOperation) {
        self.download = download
        super.init()
        addDependency(download)
    }

    override var isReady: Bool {
        if download.isFinished, finding.value == .notLookedYet {
            finding.value = download.photo == nil ? .noPhoto : .photo
        }
        return super.isReady
    }
}

@MainActor
private func checkADownloadThatIsCancelledFirst(on stage: Stage) async throws {
    let scene = stage.scene("The row leaves before its turn", beats: 1)
    let download = DownloadOperation(scene.server.transfer(of: "photo"))
    let queue = OperationQueue()
    queue.isSuspended = true
    queue.addOperation(download)
    scene.notes.markCancel()
    download.cancel()
    try stage.require(!download.isFinished, or: "cancel() finished an operation that its queue had not started.")
    queue.isSuspended = false
    try await scene.expect("Cancelled before its turn, it never finished. start() has to finish it all the same.") {
        download.isFinished
    }
}
