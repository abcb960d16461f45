import Foundation
import SlowServer

/// Uses a lesson's code as an app would, in one or more scenes.
public typealias Check = @MainActor @Sendable (Stage) async throws -> Void

/// Why an exercise fails, in a sentence for the learner.
public struct Mistake: Error {
    let why: String

    public init(_ why: String) {
        self.why = why
    }
}

/// Where one check runs. It takes the whole process, so code that hangs or crashes harms nothing else.
@MainActor
public final class Stage {
    /// Thrown to end a lesson's run at its result.
    struct LessonIsOver: Error {}

    public let setup: Setup
    /// That of the latest scene.
    let recorder: Guarded<Recorder>
    /// Key presses that no scene has taken yet.
    let keys: Guarded<Int> = Guarded(0)
    private let format: Recorder.Format
    private var sceneCount: Int = 0
    /// An operation queue need not retain the one that it runs on.
    private var underlyingQueues: [DispatchQueue] = []

    init(setup: Setup, format: Recorder.Format) {
        self.setup = setup
        self.format = format
        recorder = Guarded(Recorder(scene: 0, format: format))
    }

    /// A fresh server, on which each photo takes so many beats.
    public func scene(_ title: String, beats: Double = 4) -> Scene {
        scene(title, Scene.Server(beats: { _ in beats }))
    }

    public func scene(_ title: String, _ server: Scene.Server) -> Scene {
        let recorder = Recorder(scene: sceneCount, format: format)
        sceneCount += 1
        self.recorder.value = recorder
        recorder.write(.began(title: title))
        return Scene(server, on: self, recorder: recorder)
    }

    /// Tells what happened. A lesson ends here, and an exercise goes on to be judged.
    public func conclude(_ lines: [String]) throws {
        recorder.value.write(.result(lines))
        if setup.purpose == .lesson { throw LessonIsOver() }
    }

    /// Fails an exercise unless this holds. A lesson goes on, to show what comes of it.
    public func require(_ holds: Bool, or why: @autoclosure () -> String) throws {
        if !holds, setup.purpose == .exercise { throw Mistake(why()) }
    }

    /// Runs one operation at a time. Its thread is not one of Dispatch's shared few, so it may block.
    public func queueWithItsOwnThread() -> OperationQueue {
        let thread = DispatchQueue(label: "place \(underlyingQueues.count + 1)")
        underlyingQueues.append(thread)
        let queue = OperationQueue()
        queue.maxConcurrentOperationCount = 1
        queue.underlyingQueue = thread
        return queue
    }
}
