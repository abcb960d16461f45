import Checking
import Foundation

@MainActor
func checkSerialOrder(on stage: Stage) async throws {
    let scene = stage.scene("Jobs on a serial queue", beats: 2)
    let queue = OperationQueue()
    queue.maxConcurrentOperationCount = 1
    let numbers = 1...stage.setup.jobs
    let order = Guarded<[String]>([])
    var callerWaited = false
    for number in numbers { scene.notes.lane("job \(number)", .waiting) }
    for number in numbers {
        addJob(number, to: queue, server: scene.server) { [notes = scene.notes] text in
            order.change { order in
                order.append(text)
                notes.log(text)
            }
        }
        if scene.state(of: "job \(number)") == .sent { callerWaited = true }
    }
    try await scene.expect("Not every job logged both of its lines.") { order.value.count >= 2 * numbers.count }
    let printed = order.value.joined(separator: ", ")
    try stage.conclude([printed])

    try stage.require(!callerWaited, or: "addJob held its caller, the main thread, until the job was over.")
    try stage.require(
        order.value == numbers.flatMap { ["\($0) now", "\($0) later"] },
        or: "The order was \(printed). Each operation has to stay unfinished until its later part is done.")
    try stage.require(scene.count(.sent) == numbers.count, or: "\"later\" should come once the job's photo has.")
    try await checkAJobThatTakesItsTime(on: stage)
}

@MainActor
private func checkAJobThatTakesItsTime(on stage: Stage) async throws {
    let scene = stage.scene("The server stalls, and logging is slow", beats: 1)
    let queue = stage.queueWithItsOwnThread()
    let order = Guarded<[String]>([])
    scene.server.line.pause()
    for number in 1...2 {
        addJob(number, to: queue, server: scene.server) { [beat = scene.beat] text in
            if text.hasSuffix("later") { Thread.sleep(forTimeInterval: beat) }
            order.change { $0.append(text) }
        }
    }
    await scene.pass(beats: 20)
    try stage.require(order.value.count <= 1, or: "Job 1 gave up its place after a fixed time, before its photo came.")
    scene.server.line.carryOn()
    await scene.wait { order.value.count == 4 }
    try stage.require(
        order.value == ["1 now", "1 later", "2 now", "2 later"],
        or: "Job 1 gave up its place just before it logged \"later\", and job 2 got in between.")
}
