import Checking
import Lessons
import Platform
import Support

/// How an exercise did.
enum Outcome {
    case doesNotCompile(CompilerErrors)
    case ran(Recording)

    var hasPassed: Bool {
        guard case .ran(let recording) = self else { return false }
        return recording.verdict == .passed
    }

    /// Why not, in a sentence.
    var reason: String {
        switch self {
        case .doesNotCompile(let errors): return "It does not compile: \(errors.entries.first?.message ?? "")"
        case .ran(let recording):
            guard case .failed(let why) = recording.verdict else { return recording.mishap }
            return why
        }
    }
}

/// One exercise on its way from a save to an outcome: built, and then run.
final class Trial {
    enum State {
        case building(Build)
        case running(Run)
        case over(Outcome)
    }

    /// A check ends itself at its limit. This is for one that cannot even do that.
    private static let timeLimit: Seconds = Seconds(Stage.timeLimit) * 1.5

    let lesson: Lesson
    /// Of its files when it began.
    let digest: String
    private(set) var state: State
    private let folder: ExerciseFolder
    private let wakeUp: WakeUp

    init(of lesson: Lesson, in folder: ExerciseFolder, isBuilt: Bool = false, waking wakeUp: WakeUp) throws {
        self.lesson = lesson
        self.folder = folder
        self.wakeUp = wakeUp
        digest = folder.digest(of: lesson)
        if isBuilt {
            state = .running(try Self.run(lesson, in: folder, waking: wakeUp))
        } else {
            state = .building(try Build(of: lesson, in: folder, waking: wakeUp))
        }
    }

    var isBuilding: Bool {
        guard case .building = state else { return false }
        return true
    }

    /// Call it after each wake-up.
    func update() throws {
        switch state {
        case .building(let build):
            switch try build.look() {
            case .running: break
            case .succeeded: state = .running(try Self.run(lesson, in: folder, waking: wakeUp))
            case .failed(let errors): state = .over(.doesNotCompile(errors))
            }
        case .running(let run):
            let recording = run.recording
            if recording.ending != nil { state = .over(.ran(recording)) }
        case .over: break
        }
    }

    private static func run(_ lesson: Lesson, in folder: ExerciseFolder, waking wakeUp: WakeUp) throws -> Run {
        let program = Files.absolute(folder.file(".build/debug/\(lesson.name)"))
        return try Run([program, Stage.notesFlag], timeLimit: timeLimit, waking: wakeUp)
    }
}
