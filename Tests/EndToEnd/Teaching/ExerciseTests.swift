import Harness
import Lessons
import Platform
import Testing

@testable import Fixtures

/// The exercises, built by the real toolchain. A first build is slow, so each test gets the most out of one.
struct ExerciseTests {
    let workspace: Workspace
    let folder: String

    init() throws {
        workspace = try Workspace()
        folder = workspace.path("my exercises")
    }

    func checkAll(_ flags: String...) throws -> Workspace.Run {
        try workspace.inview(["learn", "--exercises", folder, "--plain"] + flags)
    }

    func write(_ code: String, for lesson: Lesson) throws {
        try workspace.write("my exercises/Exercises/\(lesson.name)/\(lesson.fileStem).swift", code.utf8)
    }

    /// Those that the answers leave out are mended, and have to pass.
    func mark(_ answers: [Answer]) throws {
        for lesson in Lesson.all {
            let answer = answers.first { $0.lesson == lesson.name }
            try write(answer?.code(for: lesson) ?? lesson.code(of: .mended).text, for: lesson)
        }
        let run = try checkAll()
        for lesson in Lesson.all {
            let complaint = run.errors.split(separator: "\n").first { $0.hasPrefix("inview: \(lesson.name): ") } ?? ""
            if let words = answers.first(where: { $0.lesson == lesson.name })?.failsWith {
                #expect(run.lines.contains("\(lesson.name)\tfailed"))
                #expect(complaint.contains(words), "\(lesson.name)")
            } else {
                #expect(run.lines.contains("\(lesson.name)\tpassed"), "\(complaint)")
            }
        }
    }

    @Test func eachFailsAsHandedOutAndPassesMendedAndOtherAnswersAreJudgedByWhatTheyDo() throws {
        let handedOut = try checkAll()
        #expect(handedOut.lines == Lesson.all.map { "\($0.name)\tfailed" })
        #expect(handedOut.status == 1)
        #expect(!handedOut.errors.contains(/compile|crashed|hung:/))

        let mended = try checkAll("--mended")
        #expect(mended.lines == Lesson.all.map { "\($0.name)\tpassed" })
        #expect(mended.errors == "")
        #expect(mended.status == 0)

        for answers in [
            Answer.rightInOtherWays, Answer.usualMistakes, Answer.nearlyRight, Answer.moreMistakesAndAccidents,
        ] {
            try mark(answers)
        }
    }

    @Test func swiftTestWorksThereWithoutAWarningAndTheFolderCanThenBeMoved() throws {
        #expect(try workspace.inview(["learn", "--exercises", folder, "--mended"]).status == 0)
        let tasks = try #require(Lesson.called("tasks"))
        try write(tasks.code(of: .broken).text, for: tasks)
        let run = try workspace.run(["swift", "test", "--package-path", folder, "--filter", "tasks|search"])
        let said = run.output + run.errors
        #expect(!said.contains("warning"))
        #expect(said.contains("search() passed"))
        #expect(said.contains("tasks() failed"))
        #expect(said.contains("a continuation knows nothing of that"))

        let moved = workspace.path("moved")
        try workspace.runToSuccess(["mv", folder, moved])
        #expect(
            try workspace.inview(["learn", "search", "--exercises", moved, "--plain"]).output == "search\tpassed\n")
    }

    @Test func aLessonsCodeCompilesWithNothingButTheStandIn() throws {
        var files = [Workspace.checkout + "/Sources/Teaching/SlowServer/SlowServer.swift"]
        for lesson in Lesson.all {
            files.append(try workspace.write("\(lesson.fileStem).swift", lesson.code(of: .mended).text.utf8))
        }
        let run = try workspace.run(["swiftc", "-swift-version", "6", "-wmo", "-typecheck"] + files)
        #expect(run.errors == "")
        #expect(run.status == 0)
    }

    @Test func eachSaveIsCheckedAndProgressIsRemembered() throws {
        let lesson = try #require(Lesson.called("main-thread"))
        let command = [Workspace.binary, "learn", "--exercises", folder]
        func wait(in session: TerminalSession, for words: String) throws {
            try waitUntil("it shows \(words):\n\(session.text)", patience: 300) { session.text.contains(words) }
        }
        let session = try TerminalSession(command, in: workspace, columns: 80, rows: 24)
        try wait(in: session, for: "✗ loadRow returned only once")
        try session.wait(for: "0 of 19 passed", "server saw", "holds a thread")
        try session.press("h")
        try session.wait(for: "Which line waits", "hint (2 left)")

        try write(lesson.code(of: .mended).text + "let oops: Int = missing\n", for: lesson)
        try wait(in: session, for: "cannot find 'missing' in scope")
        try write(lesson.code(of: .mended).text, for: lesson)
        try wait(in: session, for: "1 of 19 passed")
        #expect(try session.quit().status == 0)
        #expect(session.isRestored)

        let later = try TerminalSession(command, in: workspace, columns: 80, rows: 24)
        try later.wait(for: "2 cancel", "1 of 19 passed")
        try workspace.runToSuccess(["rm", folder + "/Exercises/main-thread/MainThread.swift"])
        try wait(in: later, for: "✗ loadRow returned only once")
        try later.wait(for: "0 of 19 passed")
        #expect(try later.quit().status == 0)
    }

    @Test func withoutAToolchainItWritesThemAndSaysWhatIsNeeded() throws {
        let run = try workspace.inview(["learn", "--exercises", folder, "--plain"], environment: ["PATH": "/nowhere"])
        #expect(run.status == 1)
        #expect(run.output == "")
        #expect(run.errors.contains("needs Swift 6.0 or later"))
        #expect(Files.exists(folder + "/Package.swift"))
    }

    @Test func aToolchainThatIsTooOldIsNamed() throws {
        try workspace.write(
            "bin/swift", "#!/bin/sh\necho 'Swift version 5.10.1 (swift-5.10.1-RELEASE)'\n".utf8, mode: 0o755)
        #expect(try checkAll().errors.contains("this is Swift version 5.10.1"))
    }
}
