import Foundation
import SlowServer

/// One story with a server of its own, and ways to wait for its turns.
@MainActor
public final class Scene {
    /// How the server behaves.
    public struct Server: Sendable {
        /// How long each photo takes.
        public var beats: @Sendable (String) -> Double
        public var isShared: Bool = false
        public var missing: Set<String> = []
        public var logsArrivals: Bool = true
        /// Called on the thread that made the change, while the server waits.
        public var onChange: @Sendable (Visit, Recorder) -> Void = { _, _ in }

        public init(beats: @escaping @Sendable (String) -> Double) {
            self.beats = beats
        }
    }

    private static let ticksInBeat: Double = 50
    private static let lookingInterval: TimeInterval = 0.002
    /// How long nothing has to happen before a wait gives up. Dispatch may take a second to add a thread.
    private static let leastPatience: TimeInterval = 3

    public nonisolated let server: SlowServer
    public nonisolated let notes: Recorder
    public nonisolated let beat: TimeInterval
    let stage: Stage

    init(_ behaviour: Server, on stage: Stage, recorder: Recorder) {
        let beat = stage.setup.beat
        var plan = SlowLine.Plan()
        plan.tick = beat / Self.ticksInBeat
        plan.duration = { name in behaviour.beats(name) * beat }
        plan.isShared = behaviour.isShared
        plan.missing = behaviour.missing
        plan.observer = { visit in
            behaviour.onChange(visit, recorder)
            recorder.record(visit, logsArrivals: behaviour.logsArrivals)
        }
        server = SlowServer(line: SlowLine(plan))
        notes = recorder
        self.beat = beat
        self.stage = stage
    }

    /// The transfers that reached the server.
    public var requests: [Visit] { server.line.visits.filter(\.hasConnected) }
    public var hangUpCount: Int { count(.hungUp) }

    public func count(_ state: Visit.State) -> Int {
        server.line.visits.filter { $0.state == state }.count
    }

    public func state(of name: String) -> Visit.State? {
        requests.last { $0.name == name }?.state
    }

    /// False if the server has been idle for long, and it still does not hold. Looks are counted instead of seconds,
    /// so that a busy machine does not run out of patience.
    @discardableResult
    public func wait(until holds: () -> Bool) async -> Bool {
        let patience = max(Self.leastPatience, 4 * beat)
        var lastSeen = server.line.visits
        var idleTime: TimeInterval = 0
        while !holds() {
            if idleTime > patience { return false }
            await lookAgainSoon()
            let visits = server.line.visits
            idleTime = visits == lastSeen ? idleTime + Self.lookingInterval : 0
            lastSeen = visits
        }
        return true
    }

    /// Fails an exercise unless this comes to hold.
    public func expect(_ why: String, unless holds: () -> Bool) async throws {
        let cameTrue = await wait(until: holds)
        try stage.require(cameTrue, or: why)
    }

    public func pass(beats: Double) async {
        await sleep(beats * beat)
    }

    /// Until the server has had nothing to do for a beat.
    public func waitForQuiet() async {
        var lastSeen: [Visit]
        repeat {
            await wait { count(.sending) == 0 }
            lastSeen = server.line.visits
            await pass(beats: 1)
        } while server.line.visits != lastSeen
    }

    func lookAgainSoon() async {
        await sleep(Self.lookingInterval)
    }

    /// `Task.sleep` needs one of Dispatch's shared threads, and the code on stage may have blocked them all.
    private func sleep(_ seconds: TimeInterval) async {
        await withCheckedContinuation { continuation in
            DispatchQueue.main.asyncAfter(deadline: .now() + seconds) { continuation.resume() }
        }
    }
}

extension Visit {
    private static let bytesInPhoto: Double = 60_000

    public var hasConnected: Bool { state != .prepared && state != .calledOff }
    public var bytesSent: Int { Int(fraction * Self.bytesInPhoto) }
    /// Photos named "page 1/2" and "page 1/3" share a lane of the timeline.
    public var lane: String { String(name.prefix { $0 != "/" }) }
}
