import Exercises
import Lessons
import Platform
import Support

extension Invocation {
    private static let lessonNameWidth: Int = 14

    func learn() throws {
        if listsLessons {
            let lines = Lesson.all.map { $0.name.padded(to: Self.lessonNameWidth) + $0.text.title }
            try Console.print(lines.joined(separator: "\n"))
            return
        }
        guard operands.count <= 1 else { throw UsageError("one lesson at a time: \(command.usage)") }
        let lesson = try operands.first.map(lesson(called:))
        if let exercisesPath {
            try practise(in: ExerciseFolder(path: exercisesPath), lesson)
        } else if isPlain {
            guard let lesson else { throw UsageError("--plain needs a lesson; inview learn --list names them") }
            let settings = lesson.settings.changed(by: lessonSettings)
            try PlainLesson(lesson, settings: settings, print: Console.print).run(only: lessonVersion)
        } else {
            try Classroom(opening: lesson, version: lessonVersion, changes: lessonSettings).run()
        }
    }

    private func practise(in folder: ExerciseFolder, _ lesson: Lesson?) throws {
        if let setting = Setting.allCases.first(where: { lessonSettings[$0] != nil }) {
            throw UsageError("--\(setting) is a setting of lessons; the exercises have none")
        }
        for path in try folder.write(lessonVersion ?? .broken) {
            Console.tell("\(path) has your changes, and is kept; give --mended another folder to see its solution")
        }
        do {
            try Toolchain.require()
        } catch {
            throw Failure("\(error). The exercises are in \(folder.path)")
        }
        if isPlain {
            try printMarks(of: lesson.map { [$0] } ?? Lesson.all, in: folder)
        } else if Descriptor.standardOutput.isTerminal || Descriptor.standardError.isTerminal {
            try Workshop(in: folder, at: lesson).run()
        } else {
            Console.tell("the exercises are in \(folder.path); add --plain to check them, or run this on a terminal")
        }
    }

    private func printMarks(of lessons: [Lesson], in folder: ExerciseFolder) throws {
        if Descriptor.standardError.isTerminal { Console.tell("building, which takes a minute the first time") }
        var haveAllPassed = true
        try folder.check(lessons) { lesson, mark in
            switch mark {
            case .passed: try Console.print("\(lesson.name)\tpassed")
            case .failed(let why):
                haveAllPassed = false
                try Console.print("\(lesson.name)\tfailed")
                Console.tell("\(lesson.name): \(why)")
            }
        }
        if !haveAllPassed { throw Console.AlreadyTold() }
    }

    private func lesson(called word: String) throws -> Lesson {
        guard let lesson = Lesson.called(word) else {
            throw UsageError("there is no lesson \"\(word)\"; \(advice(onUnknownLesson: word))")
        }
        for setting in Setting.allCases where lessonSettings[setting] != nil && !lesson.settings.has(setting) {
            let homes = Lesson.all.filter { $0.settings.has(setting) }.map(\.name)
            throw UsageError(
                "--\(setting) is not a setting of \(lesson.name); it is for \(homes.joined(separator: ", "))")
        }
        return lesson
    }

    private func advice(onUnknownLesson word: String) -> String {
        if Int(word) != nil { return "they are numbered from 1 to \(Lesson.all.count)" }
        return Suggestion.for(word, among: Lesson.all.map(\.name)) ?? "inview learn --list names them"
    }
}
