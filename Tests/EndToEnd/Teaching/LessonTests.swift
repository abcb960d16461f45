import Harness
import Lessons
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
        Contrast(lesson: "table-view", bug: "4 of the 4 that left", cure: "0 of the 4 that left"),
        Contrast(lesson: "long-loop", bug: "6 more tiles", cure: "0 more tiles after the cancel, and threw"),
        Contrast(lesson: "slideshow", bug: "showed 4 blanks", cure: "showed nothing"),
        Contrast(lesson: "unstructured", bug: "saw 0 of 2", cure: "saw 2 of 2 hang up, and it threw"),
        Contrast(lesson: "early-cancel", bug: "ran to its end", cure: "was stopped"),
        Contrast(lesson: "time-out", bug: "ran to its end", cure: "was hung up"),
        Contrast(lesson: "stream", bug: "sent 3 more", cure: "sent 0 more"),
        Contrast(lesson: "search", bug: #"result for "ca"."#, cure: #"result for "cat"."#),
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
        #expect(rows[2].hungUp == "6")
    }

    /// The times are the server's, which counts only while it sends, so they do not depend on the machine.
    @Test func eachStepOfCancelShortensTheWait() throws {
        let times = try result("cancel").matches(of: /([\d.]+) (m?s)\b/).map { match in
            (Double(match.1) ?? 0) * (match.2 == "s" ? 1000 : 1)
        }
        try #require(times.count == 3)
        #expect(times[0] > 2 * times[1])
        #expect(times[1] > 1.3 * times[2])
    }

    @Test func theCopiedClassGoesWrongInAProcessOfItsOwn() throws {
        let run = try workspace.inview(["learn", "copied-class", "--plain", "--beat", "100"])
        let versions = run.output.split(separator: "== mended ==")
        try #require(versions.count == 2)
        #expect(run.status == 0)
        #expect(versions[0].contains("without being started by the queue"))
        #expect(!versions[1].contains("without being started by the queue"))
        #expect(versions[1].contains("Row 2 never reached the server, and row 3 loaded."))
    }

    @Test func anAnswerSaysWhenItIsAboutOtherSettings() throws {
        #expect(try result("fan-in", "--broken").contains("The answer is 1."))
        #expect(try result("fan-in", "--broken", "--wait", "yes").contains("With the usual settings, the answer is 1."))
    }

    @Test func theBrokenLifeCycleNeverStartsItsDependent() throws {
        #expect(try result("lifecycle", "--broken").ranges(of: "the dependent never started").count == 4)
    }

    @Test func theTableViewEndsOnViewportKitWithTheSameResult() throws {
        let output = try workspace.inview(["learn", "table-view", "--plain", "--mended", "--beat", "100"]).output
        let library = try #require(output.split(separator: "== library ==").dropFirst().first)
        #expect(library.contains("ViewportLoader"))
        #expect(library.contains("0 of the 4 that left"))
    }

    @Test func aNumberOpensTheLessonAtThatPlaceInTheList() throws {
        let names = try workspace.inview(["learn", "--list"]).lines.map { $0.prefix { $0 != " " } }
        #expect(names.map(String.init) == Lesson.all.map(\.name))
        #expect(try workspace.inview(["learn", "3", "--plain", "--beat", "20"]).output.hasPrefix("finish-early: "))
        #expect(try workspace.inview(["learn", "20"]).errors.contains("numbered from 1 to 19"))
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
}
