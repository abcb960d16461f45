import Lessons
import Support

extension Invocation {
    private static let lessonNameWidth: Int = 14

    func learn() throws {
        if listsLessons {
            let lines = Lesson.all.map { $0.name.padded(to: Self.lessonNameWidth) + $0.title }
            try Console.print(lines.joined(separator: "\n"))
            return
        }
        guard operands.count <= 1 else { throw UsageError("one lesson at a time: \(command.usage)") }
        let lesson = try operands.first.map(lesson(named:))
        if isPlain {
            guard let lesson else { throw UsageError("--plain needs a lesson; inview learn --list names them") }
            try lesson.runPlainly(
                lessonVersion, settings: lesson.settings.changed(by: lessonSettings), print: Console.print)
        } else {
            try Classroom(opening: lesson, version: lessonVersion, changes: lessonSettings).run()
        }
    }

    private func lesson(named name: String) throws -> Lesson {
        guard let lesson = Lesson.all.first(where: { $0.name == name }) else {
            let advice = Suggestion.for(name, among: Lesson.all.map(\.name)) ?? "inview learn --list names them"
            throw UsageError("there is no lesson \"\(name)\"; \(advice)")
        }
        for setting in Setting.allCases where lessonSettings[setting] != nil && !lesson.settings.has(setting) {
            let homes = Lesson.all.filter { $0.settings.has(setting) }.map(\.name)
            throw UsageError("--\(setting) is not a setting of \(name); it is for \(homes.joined(separator: ", "))")
        }
        return lesson
    }
}
