// The import lets Swift 6 use C's `stdout`.
@preconcurrency import Foundation

/// A stage's process, from its start to its exit status.
extension Stage {
    /// With this argument an exercise writes notes, and otherwise words.
    public nonisolated static let notesFlag: String = "--notes"
    /// No check of right code takes a fifth of this many seconds.
    public nonisolated static let timeLimit: Int = 30
    /// Nor does one hold the main thread for a fifth of this many.
    private nonisolated static let stallLimit: Int = 6
    private static let frameInterval: TimeInterval = 0.05

    /// The whole of an exercise's program.
    public static func judge(_ check: @escaping Check) -> Never {
        let writesNotes = CommandLine.arguments.contains(notesFlag)
        run(check, setup: Setup(), format: writesNotes ? .json : .words)
    }

    public static func run(_ check: @escaping Check, setup: Setup, format: Recorder.Format) -> Never {
        // Or a crash would lose what was printed just before it.
        setvbuf(stdout, nil, _IOLBF, 0)
        let stage = Stage(setup: setup, format: format)
        let frameCount = Guarded(0)
        let frames = Timer(timeInterval: frameInterval, repeats: true) { [recorder = stage.recorder] _ in
            frameCount.change { $0 += 1 }
            recorder.value.write(.frame)
        }
        RunLoop.main.add(frames, forMode: .default)
        if setup.purpose == .exercise { stage.watchForHangs(frameCount) }
        if setup.cue != .script { stage.readKeys() }
        Task { await stage.perform(check) }
        while true { RunLoop.main.run() }
    }

    private func perform(_ check: Check) async {
        do {
            try await check(self)
            Self.end(with: .passed, recorder.value)
        } catch is LessonIsOver {
            _exit(0)
        } catch let mistake as Mistake {
            Self.end(with: .failed(why: mistake.why), recorder.value)
        } catch {
            Self.end(with: .failed(why: "It threw \(error)."), recorder.value)
        }
    }

    private func watchForHangs(_ frameCount: Guarded<Int>) {
        Thread.detachNewThread { [recorder] in
            var stalledSeconds = 0
            for _ in 0..<Self.timeLimit {
                let before = frameCount.value
                Thread.sleep(forTimeInterval: 1)
                stalledSeconds = frameCount.value == before ? stalledSeconds + 1 : 0
                guard stalledSeconds == Self.stallLimit else { continue }
                let why =
                    "It hung: the main thread was held past the limit of \(Self.stallLimit) s, by a loop or a wait."
                Self.end(with: .failed(why: why), recorder.value)
            }
            Self.end(with: .failed(why: "It hung: it ran past the limit of \(Self.timeLimit) s."), recorder.value)
        }
    }

    /// Each line of standard input is one press.
    private func readKeys() {
        Thread.detachNewThread { [keys] in
            while readLine() != nil { keys.change { $0 += 1 } }
            _exit(1)
        }
    }

    /// Not by `exit`, which would clean up under threads that still run.
    private nonisolated static func end(with verdict: Verdict, _ recorder: Recorder) -> Never {
        recorder.write(.verdict(verdict))
        _exit(verdict == .passed ? 0 : 1)
    }
}
