import Lessons
import Platform

/// Which texts of the exercises have passed, from one sitting to the next. Losing it only means checking again.
struct PassBook {
    static let fileName: String = ".inview-passed"

    private let folder: ExerciseFolder
    private var digests: Set<String>

    init(of folder: ExerciseFolder) {
        self.folder = folder
        let lines = folder.read(Self.fileName)?.split(whereSeparator: \.isNewline) ?? []
        digests = Set(lines.map(String.init))
    }

    /// As its files are now.
    func hasPassed(_ lesson: Lesson) -> Bool {
        digests.contains(folder.digest(of: lesson))
    }

    mutating func record(_ outcome: Outcome, of trial: Trial) {
        if outcome.hasPassed {
            digests.insert(trial.digest)
        } else {
            digests.remove(trial.digest)
        }
        let text = digests.sorted().map { $0 + "\n" }.joined()
        try? folder.draft(of: Self.fileName, text).replace(Self.fileName)
    }
}
