import Embedded
import Lessons
import Terminal

/// The files of the exercises' package, by their path in it.
enum Handout {
    static let manifestPath: String = "Package.swift"
    private static let modules: [String] = ["Checking", "SlowServer", "ViewportKit"]
    /// In a template, the line with these words makes way for a list.
    private static let placeholder: String = "One line for each lesson."
    private static let commentWidth: Int = 76

    /// All but the files to mend.
    static var givenFiles: [String: String] {
        var files = [
            manifestPath: filling("Manifest.swift") { "    \"\($0.name)\"," },
            "README.md": filling("README.md") {
                "| \($0.number) | [\($0.name)](\($0.exercisePath)) | \($0.text.title) |"
            },
            "Tests/ExerciseTests.swift": filling("ExerciseTests.swift") {
                "    @Test func \($0.testName)() throws { try check(\"\($0.name)\") }"
            },
            ".gitignore": ".build\n\(PassBook.fileName)\n",
        ]
        for module in modules {
            for name in Resource.files(in: module) {
                files["Given/\(module)/\(name)"] = Resource.text("\(module)/\(name)")
            }
        }
        for lesson in Lesson.all {
            let check = lesson.fileStem + "Check.swift"
            files["\(lesson.exerciseFolder)/Check/\(check)"] = Resource.text("Checks/\(check)")
            files["\(lesson.exerciseFolder)/Check/main.swift"] = mainFile(of: lesson)
        }
        return files
    }

    /// The code that the lesson shows and runs, under a comment that says what is asked.
    static func fileToMend(for lesson: Lesson, _ version: Version) -> String {
        let paragraphs = ["Exercise \(lesson.number): \(lesson.text.title)", lesson.text.goal]
        let comments = paragraphs.map { paragraph in
            StyledText(paragraph).wrapped(to: commentWidth - 3).map { "// \($0.string)\n" }.joined()
        }
        return comments.joined(separator: "//\n") + "\n" + lesson.code(of: version).text
    }

    private static func mainFile(of lesson: Lesson) -> String {
        """
        import Checking
        // So that the exercise needs no import of it, as in an app that has the stand-in among its own files.
        @_exported import SlowServer

        Stage.judge(check\(lesson.fileStem))

        """
    }

    private static func filling(_ template: String, line: (Lesson) -> String) -> String {
        let lines = Resource.text("exercises/\(template)").split(separator: "\n", omittingEmptySubsequences: false)
        let filled = lines.flatMap { $0.hasSuffix(placeholder) ? Lesson.all.map(line) : [String($0)] }
        return filled.joined(separator: "\n") + "\n"
    }
}

extension Lesson {
    var exerciseFolder: String { "Exercises/\(name)" }
    var exercisePath: String { "\(exerciseFolder)/\(fileStem).swift" }
    fileprivate var testName: String { fileStem.prefix(1).lowercased() + fileStem.dropFirst() }
}
