import Harness
import Lessons
import Platform
import Testing

@testable import Fixtures

struct LessonTests {
    /// What the result of a lesson says in its broken version, and in its mended one.
    struct Contrast {
        let lesson: String
        let bug: String
        let cure: String
    }

    static let contrasts = [
        Contrast(lesson: "main-thread", bug: "waited for 3 of 3", cure: "waited for 0 of 3"),
        Contrast(lesson: "finish-early", bug: "got no picture", cure: "got the picture"),
        Contrast(
            lesson: "lifecycle", bug: "the dependent never started",
            cure: "cancel during: isCancelled true, the dependent started"),
        Contrast(lesson: "serial-order", bug: "1 now, 2 now, 1 later, 2 later", cure: "1 now, 1 later, 2 now, 2 later"),
        Contrast(lesson: "fan-in", bug: #""? ? ?""#, cure: #""I Love U""#),
        Contrast(lesson: "dependents", bug: "ran on nothing", cure: "never ran"),
        Contrast(
            lesson: "stale-row", bug: "painted sepia, then grayscale.\n  Attempt 1 removed",
            cure: "painted grayscale.\n  Attempt 2 stayed"),
        Contrast(lesson: "tasks", bug: "Task: the server saw 0 of 3", cure: "Task: the server saw 3 of 3"),
    ]

    let workspace: Workspace

    init() throws {
        workspace = try Workspace()
    }

    /// Runs a lesson, and returns what it prints after "Result:".
    func result(_ lesson: String, _ flags: String...) throws -> String {
        let run = try workspace.inview(["learn", lesson, "--plain", "--beat", "200"] + flags)
        #expect(run.status == 0)
        #expect(run.errors == "")
        let parts = run.output.split(separator: "Result:")
        try #require(parts.count > 1)
        return String(parts[1])
    }

    @Test(arguments: contrasts)
    func theBrokenVersionShowsItsBugAndTheMendedOneDoesNot(contrast: Contrast) throws {
        let broken = try result(contrast.lesson, "--broken")
        let mended = try result(contrast.lesson, "--mended")
        #expect(broken.contains(contrast.bug))
        #expect(mended.contains(contrast.cure))
        #expect(!mended.contains(contrast.bug))
    }

    @Test func onlyTheCancelPolicyHangsUp() throws {
        // Each row of the table starts with a policy, and ends with how many of its downloads were hung up on.
        let tableRow = /^ *(?<policy>\S+) .* (?<hungUp>\d+) +of +(?<downloads>\d+) *$/.anchorsMatchLineEndings()
        let rows = try result("cancel").matches(of: tableRow).map(\.output)
        try #require(rows.map(\.policy) == ["keep", "flag", "cancel"])
        #expect(rows[0].hungUp == "0")
        #expect(rows[0].downloads == "35")
        #expect(rows[1].hungUp == "0")
        #expect(rows[2].hungUp != "0")
    }

    @Test func onlyTheSemaphoreParksThreads() throws {
        let broken = try result("group", "--broken", "--jobs", "5", "--concurrency", "2")
        let mended = try result("group", "--mended", "--jobs", "5", "--concurrency", "2")
        #expect(broken.contains(/5 of 5 jobs.*\n.* 2 running, [1-9]/))
        #expect(mended.contains("2 running, 0 threads"))
    }

    @Test(arguments: [(1, "took 3 beat"), (2, "took 2 beat"), (3, "took 1 beat")])
    func theWidthOfTheQueueDecidesTheBeats(concurrency: Int, beats: String) throws {
        #expect(try result("fan-in", "--mended", "--concurrency", "\(concurrency)").contains(beats))
    }

    @Test(arguments: ["0", "-1", "many"])
    func aBadCountNamesTheRange(count: String) throws {
        let run = try workspace.inview(["learn", "group", "--plain", "--jobs", count])
        #expect(run.status == 2)
        #expect(run.errors.contains("from 1 to 64"))
    }

    @Test(arguments: Lesson.all)
    func itsCodeFitsAProjectorAndItPointsAtARealFile(lesson: Lesson) {
        for page in Version.allCases.flatMap(lesson.pages) {
            let longLines = page.lines.filter { $0.count > 78 }
            #expect((3...22).contains(page.lines.count))
            #expect(longLines == [])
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
        try session.press(Keys.escape)
        try session.wait(for: "ten lessons")
        #expect(try session.quit().status == 0)
        #expect(session.isRestored)
    }
}
