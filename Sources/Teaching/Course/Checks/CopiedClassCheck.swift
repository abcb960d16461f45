import Checking
import Foundation

@MainActor
func checkCopiedClass(on stage: Stage) async throws {
    let scene = stage.scene("A row leaves while it waits for its turn", beats: 2)
    let queue = OperationQueue()
    queue.maxConcurrentOperationCount = 1
    // Filed by row and dropped at the cancel, as a list does.
    var pending: [Int: Operation] = [:]
    for row in 1...3 {
        let operation = ThumbnailOperation(scene.server.transfer(of: "row \(row)"))
        scene.notes.lane("row \(row)", .waiting)
        pending[row] = operation
        queue.addOperation(operation)
    }
    var finishedUnstarted = false
    try await scene.cancelPartWay("row 2 leaves: cancel()") {
        let wasWaiting = scene.state(of: "row 2") == nil
        pending[2]?.cancel()
        finishedUnstarted = wasWaiting && pending[2]?.isFinished == true
    }
    try stage.require(
        !finishedUnstarted,
        or: "cancel() finished an operation that its queue had not started. On Linux the queue then keeps a pointer "
            + "to it after it is freed, and crashes.")
    pending[2] = nil
    try await scene.expect("Row 3 never got its turn. A cancelled operation must still finish, in start().") {
        scene.state(of: "row 3") == .sent
    }
    let wasAskedFor = scene.state(of: "row 2") != nil
    let second = wasAskedFor ? "Row 2 had begun" : "Row 2 never reached the server"
    let third = scene.state(of: "row 3") == .sent ? "row 3 loaded" : "row 3 never loaded"
    try stage.conclude(["\(second), and \(third)."])

    try stage.require(!wasAskedFor, or: "Row 2 was cancelled before its turn, and was downloaded all the same.")
    try await checkACancelWhileItRuns(on: stage)
}

@MainActor
private func checkACancelWhileItRuns(on stage: Stage) async throws {
    let scene = stage.scene("A row leaves while it downloads")
    let queue = stage.queueWithItsOwnThread()
    let running = ThumbnailOperation(scene.server.transfer(of: "row 1"))
    let next = BlockOperation {}
    queue.addOperation(running)
    queue.addOperation(next)
    var finishedAtOnce = false
    try await scene.cancelPartWay("row 1 leaves: cancel()") {
        running.cancel()
        finishedAtOnce = running.isFinished
    }
    try stage.require(
        !finishedAtOnce, or: "cancel() finished an operation whose work had not ended, and gave its place away.")
    try stage.require(running.isCancelled, or: "isCancelled is false after cancel(): an override has to call super.")
    try await scene.expect("Cancelled while it ran, it never gave up its place in the queue.") { next.isFinished }
    try stage.require(scene.hangUpCount == 1, or: "Cancelled while it ran, it did not hang up.")
}
