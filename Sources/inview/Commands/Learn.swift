import Lessons
import Platform
import Support

extension Invocation {
    func learn() throws {
        if listsLessons {
            return try Console.print(Lesson.all.map { $0.name.padded(to: 14) + $0.title }.joined(separator: "\n"))
        }
        guard operands.count <= 1 else { throw UsageError("one lesson at a time: \(command.usage)") }
        let lesson = try operands.first.map(lesson(named:))
        guard isPlain else {
            return try Classroom(opening: lesson, version: lessonVersion, changes: lessonSettings).run()
        }
        guard let lesson else { throw UsageError("--plain needs a lesson; inview learn --list names them") }
        var settings = lesson.settings
        settings.values.merge(lessonSettings) { $1 }
        try lesson.runPlainly(lessonVersion, settings: settings, print: Console.print)
    }

    private func lesson(named name: String) throws -> Lesson {
        guard let lesson = Lesson.all.first(where: { $0.name == name }) else {
            let advice = Suggestion.for(name, among: Lesson.all.map(\.name)) ?? "inview learn --list names them"
            throw UsageError("there is no lesson \"\(name)\"; \(advice)")
        }
        if let stray = Setting.allCases.first(where: { lessonSettings[$0] != nil && lesson.settings.values[$0] == nil })
        {
            let homes = Lesson.all.filter { $0.settings.values[stray] != nil }.map(\.name)
            throw UsageError("--\(stray) is not a setting of \(name); it is for \(homes.joined(separator: ", "))")
        }
        return lesson
    }
}
