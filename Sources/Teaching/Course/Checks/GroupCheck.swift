import Checking
import Foundation

@MainActor
func checkGroup(on stage: Stage) async throws {
    let limit = stage.setup.concurrency
    let names = (1...stage.setup.jobs).map { "job \($0)" }
    let lengths = Dictionary(uniqueKeysWithValues: names.map { ($0, length(isRandom: stage.setup.hasRandomTiming)) })
    let parking = Parking()
    var server = Scene.Server(beats: { lengths[$0] ?? 1 })
    server.onChange = { visit, _ in parking.take(visit) }
    let scene = stage.scene("A batch", server)
    for name in names { scene.notes.lane(name, .waiting) }
    let endings = Guarded<[Int]>([])
    downloadAll(names, from: scene.server, limit: limit) { [line = scene.server.line] in
        endings.change { $0.append(line.visits.filter { $0.state == .sent }.count) }
    }
    let callerWaited = scene.count(.sent) > 0
    // With few cores, downloads that hold their threads have to wait for Dispatch to add some.
    scene.server.line.pause()
    await scene.wait { scene.count(.sending) >= min(limit, names.count) }
    scene.server.line.carryOn()

    var mostRunning = 0
    var mostParked = 0
    try await scene.expect("done was never called.") {
        let running = scene.count(.sending)
        mostRunning = max(mostRunning, running)
        if running == limit, stage.setup.purpose == .lesson {
            mostParked = max(mostParked, parking.count(marking: scene.notes))
        }
        return !endings.value.isEmpty
    }
    var lines = [
        "Done: \(endings.value.first ?? 0) of \(Words.count(names.count, "job")) completed.",
        "Most at once: \(mostRunning) running, \(Words.count(mostParked, "thread")) parked.",
    ]
    let waitingCount = names.count - mostRunning
    if mostParked > 0, mostParked < waitingCount {
        let cores = Words.count(ProcessInfo.processInfo.activeProcessorCount, "core")
        lines.append("\(waitingCount) had to wait, but with \(cores) Dispatch had no more threads.")
    }
    try stage.conclude(lines)

    try stage.require(!callerWaited, or: "downloadAll held its caller, the main thread.")
    try stage.require(mostRunning <= limit, or: "\(mostRunning) downloads ran at once, past the limit of \(limit).")
    try stage.require(mostRunning == limit, or: "Only \(mostRunning) ran at once, though \(limit) may.")
    try stage.require(endings.value == [names.count], or: "done should be called once, after the last download.")
    try await checkThatOtherWorkStillRuns(on: stage)
}

@MainActor
private func checkThatOtherWorkStillRuns(on stage: Stage) async throws {
    let scene = stage.scene("A large batch, and other work on the global queue")
    // More than Dispatch has threads for, on any system.
    let count = ProcessInfo.processInfo.activeProcessorCount + 100
    scene.server.line.pause()
    downloadAll((1...count).map { "batch/\($0)" }, from: scene.server, limit: 1) {}
    await scene.pass(beats: 2)
    // On Linux each quality of service has its own threads.
    let qualities: [DispatchQoS.QoSClass] = [.background, .utility, .default, .userInitiated, .userInteractive]
    let waitingCount = Guarded(qualities.count + 1)
    scene.notes.lane("other work", .waiting)
    for quality in qualities {
        DispatchQueue.global(qos: quality).async { waitingCount.change { $0 -= 1 } }
    }
    Task.detached { waitingCount.change { $0 -= 1 } }
    // The scene's own wait would last as long as new threads keep making transfers.
    for _ in 0..<30 where waitingCount.value > 0 { await scene.pass(beats: 1) }
    try stage.require(
        waitingCount.value == 0,
        or: "Other work never got a thread: every one that it could use was parked by a job that waits.")
}

private func length(isRandom: Bool) -> Double {
    isRandom ? Double.random(in: 0.5...3.5) : 2
}

/// In the lesson's code, a job that made its transfer off the main thread and has not begun it is holding a thread.
/// That need not be so in a learner's, which is judged by whether other work still runs.
private struct Parking: Sendable {
    private let parked: Guarded<Set<String>> = Guarded([])
    private let marked: Guarded<Set<String>> = Guarded([])

    func take(_ visit: Visit) {
        let holdsThread = visit.state == .prepared && !Thread.isMainThread
        parked.change { names in
            names.remove(visit.name)
            if holdsThread { names.insert(visit.name) }
        }
    }

    func count(marking notes: Recorder) -> Int {
        let names = parked.value
        for name in names.subtracting(marked.value).sorted() {
            notes.lane(name, .blocked)
            notes.log("\(name) parks a thread")
        }
        marked.value = names
        return names.count
    }
}
