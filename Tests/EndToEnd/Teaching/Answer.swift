import Lessons
import Testing

/// What a learner might hand in: a version of the lesson's code, with some edits.
struct Answer {
    let lesson: String
    let start: Version
    let edits: KeyValuePairs<String, String>
    /// Part of the sentence that it should fail with. A right answer has none.
    let failsWith: String?

    init(_ lesson: String, from start: Version, _ edits: KeyValuePairs<String, String>, failsWith: String? = nil) {
        self.lesson = lesson
        self.start = start
        self.edits = edits
        self.failsWith = failsWith
    }

    func code(for lesson: Lesson) throws -> String {
        var code = lesson.code(of: start).text
        for (old, new) in edits {
            try #require(code.contains(old), "\(lesson.name) has no \(old)")
            code.replace(old, with: new)
        }
        return code
    }
}
