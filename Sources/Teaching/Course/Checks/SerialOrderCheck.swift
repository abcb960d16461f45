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
}
