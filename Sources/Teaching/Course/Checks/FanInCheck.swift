import Checking
import Foundation

@MainActor
func checkFanIn(on stage: Stage) async throws {
    let scene = stage.scene("Three parts and a report", beats: 1)
    let sentence = Sentence(in: scene)
    let queue = OperationQueue()
    queue.maxConcurrentOperationCount = stage.setup.concurrency
    let parts = sentence.parts()
    runParts(parts, on: queue, report: sentence.print)
    let callerWaited = scene.count(.sent) == parts.count
    if stage.setup.waitsForQueue { waitOnTheMainThread(for: queue, notes: scene.notes) }
    scene.notes.log("the caller goes on")
    try await scene.expect("The parts and the report did not all run.") {
        parts.allSatisfy(\.isFinished) && !sentence.printed.value.isEmpty
    }
    let printed = sentence.printed.value.joined(separator: "\", then \"")
    let beats = Words.count(sentence.rounds, "beat")
    try stage.conclude(["It printed \"\(printed)\".", "The words took \(beats), \(Words.duration(scene.notes.time))."])

    try stage.require(!callerWaited, or: "runParts held its caller, the main thread, until the parts were done.")
    try stage.require(
        sentence.printed.value == ["I Love U"], or: "It printed \"\(printed)\". Nothing makes it wait for every part.")
    try stage.require(sentence.wasOnMainThread.value, or: "The report should run on the main thread.")
    try stage.require(sentence.rounds < parts.count, or: "The parts ran one after another, though the queue is wider.")
    for word in Sentence.words { try await checkThatItWaits(forSlowWord: word, on: stage) }
}

@MainActor
private func checkThatItWaits(forSlowWord slowWord: String, on stage: Stage) async throws {
    let scene = stage.scene("\"\(slowWord)\" is the slowest", Scene.Server(beats: { $0 == slowWord ? 3 : 0.5 }))
    let sentence = Sentence(in: scene)
    runParts(sentence.parts(), on: OperationQueue(), report: sentence.print)
    await scene.wait { !sentence.printed.value.isEmpty }
    try stage.require(
        sentence.printed.value == ["I Love U"],
        or: "It did not wait for \"\(slowWord)\". Parts need not end in the order that they were added.")
}

private func waitOnTheMainThread(for queue: OperationQueue, notes: Recorder) {
    notes.lane("caller", .blocked)
    queue.waitUntilAllOperationsAreFinished()
    notes.lane("caller", .nothing)
}

/// Three words, each of which is a download.
private struct Sentence: Sendable {
    static let words: [String] = ["I", "Love", "U"]

    let printed: Guarded<[String]> = Guarded([])
    let wasOnMainThread: Guarded<Bool> = Guarded(false)
    private let server: SlowServer
    private let notes: Recorder
    private let beat: TimeInterval

    @MainActor
    init(in scene: Scene) {
        server = scene.server
        notes = scene.notes
        beat = scene.beat
    }

    /// How many beats the server spent on them.
    var rounds: Int { Int((server.line.status.busyTime / beat).rounded()) }

    /// Two asynchronous operations, and one that holds its thread.
    func parts() -> [Operation] {
        for word in Self.words { notes.lane(word, .waiting) }
        notes.lane("report", .waiting)
        let transfers = Self.words.map(server.transfer)
        let synchronous = BlockOperation { _ = transfers[2].requestAndWait() }
        return [GivenDownload(transfers[0]), GivenDownload(transfers[1]), synchronous]
    }

    func print() {
        let words = server.line.visits.map { $0.state == .sent ? $0.name : "?" }
        let text = words.joined(separator: " ")
        notes.lane("report", words == Self.words ? .done : .wentWrong)
        notes.log("report: \(text)")
        wasOnMainThread.value = Thread.isMainThread
        printed.change { $0.append(text) }
    }
}
