import Checking
import Platform
import Support

/// Versions of a lesson that run at the same time, so that one key press cancels them all at the same moment.
final class Comparison {
    struct Side {
        let version: Version
        let recording: Recording

        var result: [String] { recording.result ?? [recording.mishap] }
    }

    let lesson: Lesson
    let settings: Settings
    let cue: Setup.Cue
    private(set) var sides: [Side] = []
    /// Whether the learner chose the moment of a cancel.
    private(set) var wasCancelledByHand: Bool = false
    private let runs: [(version: Version, run: Run)]

    init(_ lesson: Lesson, _ versions: [Version], settings: Settings, cue: Setup.Cue, waking wakeUp: WakeUp) throws {
        self.lesson = lesson
        self.settings = settings
        self.cue = cue
        let setup = Setup(settings, cue: cue)
        runs = try versions.map { version in
            (version, try Run(Performer.command(for: lesson, version, setup: setup), waking: wakeUp))
        }
        update()
    }

    var isOver: Bool { running.isEmpty }

    /// What a key would do, once every version that still runs is waiting for it.
    var prompt: Prompt? {
        let areAllWaiting = running.allSatisfy { $0.prompt != nil }
        return areAllWaiting ? running.first?.prompt : nil
    }

    func update() {
        sides = runs.map { Side(version: $0.version, recording: $0.run.recording) }
    }

    func pressKey() {
        if lesson.hasCancelKey { wasCancelledByHand = true }
        for (_, run) in runs { run.pressKey() }
    }

    private var running: [Recording] { sides.map(\.recording).filter { $0.ending == nil } }
}

extension Lesson.Table {
    func lines(for sides: [Comparison.Side]) -> [String] {
        let labelWidth = 6
        let rows = sides.map { side in
            let label = (labels[side.version] ?? "").padded(to: labelWidth)
            return label + (side.recording.result?.joined() ?? "  " + side.recording.mishap)
        }
        return [heading] + rows
    }
}
