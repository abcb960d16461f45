import Harness
import Testing

@testable import Fixtures

/// The lessons on a terminal of 80 by 24.
struct ClassroomTests {
    let workspace: Workspace

    init() throws {
        workspace = try Workspace()
    }

    func open(_ arguments: String...) throws -> TerminalSession {
        try TerminalSession([Workspace.binary, "learn"] + arguments, in: workspace, columns: 80, rows: 24)
    }

    @Test func aPredictionIsChosenThenExplainedAndTheTwoRunsEndUpSideBySide() throws {
        let session = try open("dependents", "--beat", "100")
        try session.press("\r\r")
        try session.wait(for: "Predict:", "3  It waits for ever")
        #expect(!session.text.contains("A dependency means"))
        try session.press("3")
        try session.wait(for: "You chose 3. The answer: It runs, with no photo.", "A dependency means")
        try session.press("\r")
        try session.wait(for: "+         filter.cancel()")
        try session.press("\r")
        try session.wait(for: "broken  The filter ran on nothing.", "mended  The filter never ran.", "┊ cancel")
        #expect(session.text.contains(/broken +mended/))
        try session.press("\r")
        try session.wait(for: "7 table-view")
        #expect(try session.quit().status == 0)
        #expect(session.isRestored)
    }

    @Test func aCancelByHandComesWhenTheLearnerSaysEvenIfThatIsTooLate() throws {
        let session = try open("tasks", "--mended", "--beat", "100")
        try session.press("\r")
        try session.wait(for: "mended  Task: the server saw 3 of 3", "cancel by hand")
        try session.press(" ")
        try session.wait(for: "Press Space when you like", "the task returned")
        try session.press(" ")
        try session.wait(for: "mended  Task: the server saw 0 of 3")
    }

    @Test func aKeyCancelsBothVersionsBeforeTheScriptWould() throws {
        // The script's own cancel would come after eight seconds, at 40%.
        let session = try open("unstructured", "--mended", "--beat", "5000")
        try session.press("\r")
        try waitUntil("both have begun") { session.text.ranges(of: "0 of 2 hang up").count == 2 }
        try session.press(" ")
        try waitUntil("it hangs up early") { session.text.contains(/hung up at [0-2]?\d%/) }
    }

    @Test func settingsChangeByKeyButNotDuringARunAndEveryRunCanBeLeft() throws {
        let session = try open("group", "--beat", "5000")
        try session.wait(for: "jobs 8")
        try session.press("jjJr1")
        try session.wait(for: "In progress", "locked", "jobs 9")
        try session.press("j\t")
        try session.wait(for: "-> OperationQueue")
        try session.press("r")
        try session.wait(for: "In progress", "jobs 9")
        for name in ["1 main-thread", "2 cancel"] {
            try session.press("nr1")
            try session.wait(for: name, "locked")
        }
        try session.press(Keys.escape)
        try session.wait(for: "19 lessons")
        try session.press("16\r")
        try session.wait(for: "16 search", "Idea")
        #expect(try session.quit().status == 0)
        #expect(session.isRestored)
    }
}
