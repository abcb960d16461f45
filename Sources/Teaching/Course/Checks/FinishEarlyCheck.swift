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
    let gotPicture = inputs.value.first??.name == "photo"
    try stage.conclude([
        gotPicture
            ? "The filter waited, and got the picture." : "The filter got no picture: it ran before the bytes came."
    ])

    try stage.require(
        gotPicture || !wasEarly,
        or: "The filter ran before the photo came. The operation has to stay unfinished until its transfer calls back.")
    try stage.require(gotPicture, or: "The filter waited, but got nil. Set photo before the operation finishes.")
    try await checkADownloadThatIsCancelledFirst(on: stage)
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
