import Harness
import Lessons
import Platform
import Testing

@testable import Fixtures

struct LessonTests {
    let workspace: Workspace

    init() throws {
        workspace = try Workspace()
    }

    func result(_ lesson: String, _ flags: String...) throws -> String {
        let run = try workspace.inview(["learn", lesson, "--plain", "--beat", "200"] + flags)
        #expect(run.status == 0 && run.errors.isEmpty)
        return String(try #require(run.output.split(separator: "Result:").dropFirst().first))
    }

    @Test(arguments: [
        ("main-thread", "waited for 3 of 3", "waited for 0 of 3"),
        ("finish-early", "got no picture", "got the picture"),
        ("lifecycle", "the dependent never started", "cancel during: isCancelled true, the dependent started"),
        ("serial-order", "1 now, 2 now, 1 later, 2 later", "1 now, 1 later, 2 now, 2 later"),
        ("fan-in", "\"? ? ?\"", "\"I Love U\""),
        ("dependents", "ran on nothing", "never ran"),
        ("stale-row", "painted sepia, then grayscale.\n  Attempt 1 removed", "painted grayscale.\n  Attempt 2 stayed"),
        ("tasks", "Task: the server saw 0 of 3", "Task: the server saw 3 of 3"),
    ])
    func theBrokenVersionShowsItsBugAndTheMendedOneDoesNot(lesson: String, bug: String, cure: String) throws {
        let (broken, mended) = (try result(lesson, "--broken"), try result(lesson, "--mended"))
        #expect(broken.contains(bug))
        #expect(mended.contains(cure) && !mended.contains(bug))
    }

    @Test func onlyTheCancelPolicyHangsUp() throws {
        let lines = try result("cancel").split(separator: "\n").map { $0.split(separator: " ") }.filter {
            $0.contains("of")
        }
        #expect(lines.map { $0[0] } == ["keep", "flag", "cancel"])
        #expect(lines[0].suffix(3) == ["0", "of", "35"])
        #expect(lines.map { $0[$0.count - 3] == "0" } == [true, true, false])
    }

    @Test func onlyTheSemaphoreParksThreads() throws {
        #expect(
            try result("group", "--broken", "--jobs", "5", "--concurrency", "2").contains(
                /5 of 5 jobs.*\n.* 2 running, [1-9]/))
        #expect(try result("group", "--mended", "--jobs", "5", "--concurrency", "2").contains("2 running, 0 threads"))
    }

    @Test(arguments: 1...3) func theWidthOfTheQueueDecidesTheBeats(concurrency: Int) throws {
        #expect(
            try result("fan-in", "--mended", "--concurrency", "\(concurrency)").contains("took \(4 - concurrency) beat")
        )
    }

    @Test(arguments: ["0", "-1", "many"]) func aBadCountNamesTheRange(count: String) throws {
        let run = try workspace.inview(["learn", "group", "--plain", "--jobs", count])
        #expect(run.status == 2 && run.errors.contains("from 1 to 64"))
    }

    @Test(arguments: Lesson.all) func itsCodeFitsAProjectorAndItPointsAtARealFile(lesson: Lesson) {
        for page in Version.allCases.flatMap(lesson.pages) {
            #expect((3...22).contains(page.lines.count) && page.lines.allSatisfy { $0.count <= 78 })
        }
        #expect(Files.exists(Workspace.checkout + "/" + lesson.realFile))
    }

    @Test func settingsChangeByKeyButNotDuringARunAndEveryRunCanBeLeft() throws {
        let session = try TerminalSession(
            [Workspace.binary, "learn", "group", "--beat", "5000"], in: workspace, columns: 80, rows: 24)
        try session.wait(for: "Predict:", "jobs 8")
        try session.press("jjJr")
        try session.wait(for: "In progress", "locked", "jobs 9")
        try session.press("j\t")
        try session.wait(for: "OperationQueue.named")
        try session.press("r")
        try session.wait(for: "In progress", "jobs 9")
        for lesson in Lesson.all.suffix(3) {
            try session.press("nr")
            try session.wait(for: lesson.name, "locked")
        }
        try session.press("\u{1B}")
        try session.wait(for: "ten lessons")
        #expect(try session.quit().status == 0 && session.isRestored)
    }
}
