import Lessons
import Platform
import Support

/// Notices saves, and checks one exercise at a time. It remembers which have passed, from one sitting to the next.
final class Watcher {
    /// A save counts once two looks agree, since an editor may take several steps over it.
    static let lookingInterval: Seconds = 0.15

    let folder: ExerciseFolder
    private(set) var trial: Trial?
    /// By the lesson's name, for the files as they are now.
    private(set) var outcomes: [String: Outcome] = [:]
    private(set) var passed: Set<String> = []
    /// The next to be checked is first.
    private var waiting: [Lesson] = []
    private var checkedStamps: [String: [String]] = [:]
    private var latestStamps: [String: [String]] = [:]
    private var passBook: PassBook
    private var nextLook: Seconds = 0
    private let wakeUp: WakeUp

    init(of folder: ExerciseFolder, waking wakeUp: WakeUp) {
        self.folder = folder
        self.wakeUp = wakeUp
        passBook = PassBook(of: folder)
        for lesson in Lesson.all {
            checkedStamps[lesson.name] = folder.stamp(of: lesson)
            if passBook.hasPassed(lesson) {
                passed.insert(lesson.name)
            } else if !folder.isUntouched(lesson) {
                waiting.append(lesson)
            }
        }
        latestStamps = checkedStamps
    }

    /// Ahead of all others.
    func check(_ lesson: Lesson) {
        outcomes[lesson.name] = nil
        waiting.removeAll { $0.name == lesson.name }
        waiting.insert(lesson, at: 0)
    }

    /// Returns the exercise that has just been saved, if one has.
    func update() throws -> Lesson? {
        let saved = lookForSaves()
        for lesson in saved { check(lesson) }
        try advanceTrial()
        if trial == nil, !waiting.isEmpty {
            let lesson = waiting.removeFirst()
            // Deleting the file is how a learner starts again.
            try folder.handOutIfMissing(lesson)
            trial = try Trial(of: lesson, in: folder, waking: wakeUp)
        }
        return saved.last
    }

    func stop() {
        trial = nil
    }

    private func lookForSaves() -> [Lesson] {
        guard Uptime.now >= nextLook else { return [] }
        nextLook = Uptime.now + Self.lookingInterval
        var saved: [Lesson] = []
        for lesson in Lesson.all {
            let stamp = folder.stamp(of: lesson)
            if stamp != checkedStamps[lesson.name], stamp == latestStamps[lesson.name] {
                checkedStamps[lesson.name] = stamp
                saved.append(lesson)
            }
            latestStamps[lesson.name] = stamp
        }
        return saved
    }

    private func advanceTrial() throws {
        guard let trial else { return }
        try trial.update()
        // It was saved again meanwhile. A build is left to end, since the next one can use most of its work.
        let isStale = waiting.contains { $0.name == trial.lesson.name }
        if isStale, !trial.isBuilding {
            self.trial = nil
        } else if case .over(let outcome) = trial.state {
            self.trial = nil
            record(outcome, of: trial)
        }
    }

    private func record(_ outcome: Outcome, of trial: Trial) {
        let name = trial.lesson.name
        // A save that has not been noticed yet. It will be.
        guard folder.digest(of: trial.lesson) == trial.digest else { return }
        outcomes[name] = outcome
        passBook.record(outcome, of: trial)
        if outcome.hasPassed {
            passed.insert(name)
        } else {
            passed.remove(name)
        }
    }
}
