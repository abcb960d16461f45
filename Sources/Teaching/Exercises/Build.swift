import Lessons
import Platform
import Support

/// One `swift build`. It stops when this is released.
final class Build {
    enum State {
        case running
        case succeeded
        case failed(CompilerErrors)
    }

    /// For the whole package on a slow machine, with time to wait for another build to let go of it.
    private static let timeLimit: Seconds = 900

    private let child: WatchedChild
    private let shared: Locked<State>

    /// Without a lesson, it builds every exercise.
    init(of lesson: Lesson?, in folder: ExerciseFolder, waking wakeUp: WakeUp) throws {
        let root = Files.resolved(folder.path)
        var command = ["swift", "build", "--package-path", root]
        if let lesson { command += ["--product", lesson.name] }
        let output = Locked<[String]>([])
        let shared = Locked(State.running)
        self.shared = shared
        child = try WatchedChild(command, timeLimit: Self.timeLimit) { line in
            output.withLock { $0.append(line) }
        } onEnd: { ending in
            let state = Self.state(after: ending, output: output.current, root: root)
            shared.withLock { $0 = state }
            wakeUp.ring()
        }
    }

    var state: State { shared.current }

    private static func state(after ending: WatchedChild.Ending, output: [String], root: String) -> State {
        if ending == .exited(status: 0) { return .succeeded }
        let lines = ending == .tookTooLong ? ["The build ran past the limit of \(Format.duration(timeLimit))."] : output
        return .failed(CompilerErrors(in: lines, root: root))
    }
}
