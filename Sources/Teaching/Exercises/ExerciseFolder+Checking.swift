import Lessons
import Platform

extension ExerciseFolder {
    package enum Mark {
        case passed
        case failed(why: String)
    }

    /// Checks each of these once, in order.
    package func check(_ lessons: [Lesson], report: (Lesson, Mark) throws -> Void) throws {
        let wakeUp = try WakeUp()
        // One build of all is quicker. If it fails, each is built alone, so that one mistake fails one exercise.
        let areAllBuilt = try lessons.count > 1 && buildAll(waking: wakeUp)
        var passBook = PassBook(of: self)
        for lesson in lessons {
            let trial = try Trial(of: lesson, in: self, isBuilt: areAllBuilt, waking: wakeUp)
            let outcome = try outcome(of: trial, waking: wakeUp)
            passBook.record(outcome, of: trial)
            try report(lesson, outcome.hasPassed ? .passed : .failed(why: outcome.reason))
        }
    }

    private func buildAll(waking wakeUp: WakeUp) throws -> Bool {
        let build = try Build(of: nil, in: self, waking: wakeUp)
        while true {
            switch try build.look() {
            case .running: wakeUp.wait()
            case .succeeded: return true
            case .failed: return false
            }
        }
    }

    private func outcome(of trial: Trial, waking wakeUp: WakeUp) throws -> Outcome {
        while true {
            try trial.update()
            if case .over(let outcome) = trial.state { return outcome }
            wakeUp.wait()
        }
    }
}
