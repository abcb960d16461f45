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

    private let lesson: Lesson?
    private let folder: ExerciseFolder
    private let wakeUp: WakeUp
    private let shared: Locked<State> = Locked(.running)
    private var child: WatchedChild?

    /// Without a lesson, it builds every exercise.
    init(of lesson: Lesson?, in folder: ExerciseFolder, waking wakeUp: WakeUp) throws {
        self.lesson = lesson
        self.folder = folder
        self.wakeUp = wakeUp
        try start()
    }

    /// What was built before the folder moved, or by another toolchain, spoils a build. So one that fails outside the
    /// learner's code is tried again from nothing.
    func look() throws -> State {
        let state = shared.current
        guard case .failed(let errors) = state, !errors.areInExercises else { return state }
        let wasDropped = folder.dropBuild()
        guard wasDropped else { return state }
        try start()
        return .running
    }

    private func start() throws {
        let root = Files.resolved(folder.path)
        var command = ["swift", "build", "--package-path", root]
        if let lesson { command += ["--product", lesson.name] }
        let output = Locked<[String]>([])
        shared.withLock { $0 = .running }
        child = try WatchedChild(command, timeLimit: Self.timeLimit) { line in
            output.withLock { $0.append(line) }
        } onEnd: { [shared, wakeUp] ending in
            let state = Self.state(after: ending, output: output.current, root: root)
            shared.withLock { $0 = state }
            wakeUp.ring()
        }
    }

    private static func state(after ending: WatchedChild.Ending, output: [String], root: String) -> State {
        if ending == .exited(status: 0) { return .succeeded }
        let lines = ending == .tookTooLong ? ["The build ran past the limit of \(Format.duration(timeLimit))."] : output
        return .failed(CompilerErrors(in: lines, root: root))
    }
}
