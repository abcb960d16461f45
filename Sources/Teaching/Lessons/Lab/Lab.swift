import Demo
import Events
import Foundation
import Networking
import Platform
import Support

/// What a lesson's code works with: a log, timers, a slow server, and a way to wait that ends when the learner leaves.
final class Lab: Sendable {
    typealias Work = @Sendable () -> Void

    struct Shared {
        var labels: [Int: String] = [:]
        var screenWork: ArraySlice<Work> = []
        /// Set while the lesson waits for a key.
        var prompt: String?
        var longestStall: Seconds = 0
        var isLeft: Bool = false
    }

    /// About the size of a generated photo.
    private static let photoBits: Double = 58_000 * 8
    /// How often a wait looks at its condition: well under a frame.
    private static let lookingInterval: Seconds = 0.004

    let settings: Settings
    let events: EventStream
    let shared: Locked<Shared> = Locked(Shared())
    let transport: Transport
    /// Sends one photo in a beat.
    let server: LoopbackServer
    private let wakeUp: WakeUp
    private let timers: DispatchQueue = DispatchQueue(label: "lesson-timers")

    static var network: NetworkSettings {
        var settings = NetworkSettings()
        settings.usesProxy = false
        return settings
    }

    init(settings: Settings, wakeUp: WakeUp) throws {
        self.settings = settings
        self.wakeUp = wakeUp
        events = EventStream(waking: wakeUp)
        transport = Transport(settings: Self.network)
        server = try Self.server(photosPerBeat: 1, beat: settings.beat)
    }

    static func server(photosPerBeat: Double, beat: Seconds) throws -> LoopbackServer {
        let link = Link(bitsPerSecond: photoBits * photosPerBeat / beat, latency: beat / 10)
        return try LoopbackServer(link: link, handler: DemoSite(withFailures: false).reply)
    }

    var isLeft: Bool { shared.current.isLeft }

    func log(_ text: String) {
        events.send(OperationEvent(.note(text)))
    }

    /// A new lane on the timeline, for an operation to report to.
    func lane(_ label: String, _ stage: Stage = .download) -> Reporter {
        let number = shared.withLock { shared in
            let number = shared.labels.count + 1
            shared.labels[number] = label
            return number
        }
        return Reporter(RowAttempt(number: number, row: 0), stage, to: events)
    }

    /// A lane for work that is no `AsyncOperation`, and starts now.
    func begin(_ label: String, _ stage: Stage = .download) -> Reporter {
        let reporter = lane(label, stage)
        reporter.report(.enqueued)
        reporter.report(.started)
        return reporter
    }

    /// Asynchronous work: returns at once, and calls back later.
    func after(beats: Double, _ work: @escaping Work) {
        let delay = isLeft ? 0 : beats * settings.beat
        timers.asyncAfter(deadline: .now() + delay, execute: DispatchWorkItem(block: work))
    }

    /// Synchronous work: holds its thread.
    func sleep(beats: Double) {
        _ = try? wait(beats: beats) { false }
    }

    /// Returns whether the condition came true in time. Throws once the learner has left.
    @discardableResult
    func wait(beats: Double = .infinity, until condition: () -> Bool) throws -> Bool {
        let deadline = Uptime.now + beats * settings.beat
        while !condition() {
            if isLeft { throw CancellationError() }
            if Uptime.now >= deadline { return false }
            Poll.wait(until: min(deadline, Uptime.now + Self.lookingInterval))
        }
        return true
    }

    func waitForKey(to prompt: String) throws {
        shared.withLock { $0.prompt = prompt }
        try wait { shared.current.prompt == nil }
    }

    func onScreenThread(_ work: @escaping Work) {
        shared.withLock { $0.screenWork.append(work) }
        wakeUp.ring()
    }

    func leave() {
        shared.withLock { shared in
            shared.isLeft = true
            shared.screenWork = []
        }
        transport.stop()
    }
}
