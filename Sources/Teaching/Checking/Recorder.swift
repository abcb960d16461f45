import Foundation
import SlowServer

/// Writes one scene's notes to standard output, from any thread.
public struct Recorder: Sendable {
    public enum Format: Sendable { case words, json }

    private static let writing: NSLock = NSLock()
    /// As fine as a progress bar can show.
    private static let stepsOfProgress: Double = 20

    private let scene: Int
    private let format: Format
    private let stopwatch: Guarded<Stopwatch> = Guarded(Stopwatch())
    private let lastSteps: Guarded<[Int: Int]> = Guarded([:])

    init(scene: Int, format: Format) {
        self.scene = scene
        self.format = format
    }

    /// Since the scene began.
    public var time: TimeInterval { stopwatch.value.time }

    /// Leaves the time that the work takes out of the story.
    @MainActor
    func withTimeStopped(_ work: () async -> Void) async {
        stopwatch.change { $0.stop() }
        await work()
        stopwatch.change { $0.start() }
    }

    public func log(_ text: String) {
        write(.log(text))
    }

    public func lane(_ name: String, _ doing: Doing) {
        write(.lane(name: name, doing))
    }

    public func markCancel(in lane: String? = nil) {
        write(.cancel(lane: lane))
    }

    func record(_ visit: Visit, logsArrivals: Bool) {
        let step = Int(visit.fraction * Self.stepsOfProgress)
        let lastStep = lastSteps.change { $0.updateValue(step, forKey: visit.number) }
        let isSmallStep = visit.state == .sending && visit.fraction > 0 && step == lastStep
        if !isSmallStep { write(.visit(visit)) }
        switch visit.state {
        case .sent where logsArrivals: log("\(visit.name) arrived")
        case .hungUp: log("\(visit.name) was hung up at \(Int(visit.fraction * 100))%")
        case .notFound: log("\(visit.name) was not found")
        default: break
        }
    }

    func write(_ kind: Note.Kind) {
        Self.writing.withLock {
            guard let line = line(for: Note(scene: scene, time: time, kind: kind)) else { return }
            do {
                try FileHandle.standardOutput.write(contentsOf: Data((line + "\n").utf8))
            } catch {
                // Whoever was reading has gone.
                _exit(1)
            }
        }
    }

    private func line(for note: Note) -> String? {
        if format == .words { return note.words }
        guard let json = try? JSONEncoder().encode(note) else { return nil }
        return String(Note.sign) + String(decoding: json, as: UTF8.self)
    }
}

private struct Stopwatch {
    private var banked: TimeInterval = 0
    private var runningSince: ContinuousClock.Instant? = .now

    var time: TimeInterval {
        guard let runningSince else { return banked }
        return banked + (.now - runningSince) / .seconds(1)
    }

    mutating func stop() {
        banked = time
        runningSince = nil
    }

    mutating func start() {
        runningSince = .now
    }
}
