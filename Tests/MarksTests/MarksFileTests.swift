import Catalog
import Harness
import Platform
import Support
import Testing

@testable import Marks

struct MarksFileTests {
    let workspace: Workspace
    let list = FakeList("a Ann", "b Bob 255", "a Ann")

    init() throws {
        workspace = try Workspace()
    }

    private func parse(_ text: String) throws -> SavedMarks {
        try SavedMarks(parsing: Array(text.utf8))
    }

    private func open(holding text: String, mode: UInt32 = 0o666) throws -> MarkingRun {
        try MarkingRun(path: workspace.write("marks", text.utf8, mode: mode))
    }

    @Test func onlyWhatHasChangedIsAppendedWithRowsCountedFromOne() throws {
        let run = try open(holding: "")
        run.marking.mark([0, 1])
        run.settle(on: list, position: 1)
        run.marking.invert([0, 2])
        run.settle(on: list)
        let lines = ["+\t1\ta\tAnn\t1", "+\t2\tb\tBob\t1\tff", "@\t2\tb\tBob", "+\t3\ta\tAnn\t2", "-\t1\ta\tAnn\t1"]
        #expect(workspace.read("marks") == "inview-marks 2\n" + lines.joined(separator: "\n") + "\n")
    }

    @Test func laterLinesUndoEarlierOnes() throws {
        let saved = try parse(
            "inview-marks 1\n+\t2\tb\tBob\n+\t1\ta\tAnn\n@\t2\tb\tBob\n-\t1\ta\tAnn\n-\t2\tc\tBob\n@\t1\ta\tAnn\n")
        #expect(saved.marks.map(\.index) == [1])
        #expect(saved.position?.index == 0)
    }

    @Test func openingChangesNothing() throws {
        let text = "inview-marks 1\n+\t2\tb\tBob\n+\t9\tgone\tgone\n@\t1\ta\tAnn\n"
        let run = try open(holding: text)
        run.settle(on: list)
        #expect(run.journal.close(werePrinted: true) == [])
        #expect(workspace.read("marks") == text)
    }

    @Test func versionOneBecomesVersionTwoWithTheFirstChange() throws {
        let run = try open(holding: "inview-marks 1\r\n\r\n+\t2\tb\tBob\r\n")
        run.settle(on: list)
        run.marking.clear()
        run.settle(on: list)
        #expect(workspace.read("marks") == "inview-marks 2\r\n\r\n+\t2\tb\tBob\r\n-\t2\tb\tBob\n")
    }

    @Test(arguments: [("inview-marks 1\n+\t2\tb\tB"), "inview-ma"])
    func aCutOffLastLineIsIgnoredAndThenWrittenOver(text: String) throws {
        let run = try open(holding: text)
        run.marking.mark([0])
        run.settle(on: list)
        #expect(workspace.read("marks") == "inview-marks 2\n+\t1\ta\tAnn\t1\n")
    }

    @Test func aNewerVersionIsRefused() {
        #expect(throws: Failure("these marks are from a newer inview")) { try parse("inview-marks 4\n") }
    }

    @Test(arguments: ["shopping\n", "shopping"])
    func someOtherFileIsRefused(text: String) {
        #expect(throws: Failure("not a marks file; name a new one")) { try parse(text) }
    }

    @Test(arguments: [
        "?\t1\ta\tAnn", "+\t0\ta\tAnn", "+\tone\ta\tAnn", "+\t1\ta", "+\t1\ta\tAnn\tmore", "+\t1\ta\tAnn\t1\tff\t1",
    ])
    func aDamagedLineIsNamed(line: String) {
        #expect(throws: Failure("line 4 is damaged; mend or delete it")) {
            try parse("inview-marks 2\n+\t2\tb\tBob\n\n\(line)\n")
        }
    }

    @Test func closingLeavesTheLiveMarksInOrderAndKeepsThePermissions() throws {
        let run = try open(
            holding: "inview-marks 1\n@\t1\ta\tAnn\n+\t9\tz\tZoe\n+\t2\tb\tBob\n-\t3\tc\tCy\n", mode: 0o600)
        run.marking.mark([2])
        run.settle(on: list)
        #expect(run.journal.close(werePrinted: true) == [])
        #expect(
            workspace.read("marks") == "inview-marks 2\n+\t2\tb\tBob\n+\t3\ta\tAnn\t2\n+\t9\tz\tZoe\n@\t1\ta\tAnn\n")
        #expect(try FileStatus(path: workspace.path("marks")).permissions == 0o600)
    }

    @Test func aFileInUseIsRefusedEvenAfterItHasBeenRewritten() throws {
        let run = try open(holding: "inview-marks 1\n+\t1\tb\tBob\n")
        run.settle(on: list)
        #expect(workspace.read("marks") == "inview-marks 2\n+\t2\tb\tBob\t1\tff\n")
        #expect(throws: Failure("another inview is using it")) { try MarksFile(path: workspace.path("marks")) }
        withExtendedLifetime(run) {}
    }

    @Test func aWriteThatFailsHalfwayLeavesNothingAndIsMadeUpFor() throws {
        let run = try open(holding: "")
        run.marking.mark(0..<3)
        withFilesLimited(to: 40) { run.settle(on: list) }
        #expect(workspace.read("marks") == "inview-marks 2\n")
        #expect(run.journal.close(werePrinted: true) == [])
        run.takeNews()
        #expect(run.notices == ["the marks cannot be kept on disk: file too large", "writing again"])
        #expect(try parse(workspace.read("marks")).marks.count == 3)
    }

    @Test func closingWithTheFileStillBehindIsAFault() throws {
        let run = try open(holding: "")
        run.marking.mark(0..<3)
        run.sendLog(of: list)
        let faults = withFilesLimited(to: 40) { run.journal.close(werePrinted: true) }
        #expect(faults == [Failure("the marks cannot be kept on disk: file too large")])
    }

    @Test func aLongWriteThatIsOvertakenLeavesTheFileAsItWas() throws {
        let long = FakeList((0..<12_000).map(String.init))
        let run = try open(holding: "")
        run.marking.mark([0])
        run.settle(on: long)
        run.marking.mark(0..<long.count)
        run.sendLog(of: long)
        run.journal.catchUp { throw CancellationError() }
        #expect(workspace.read("marks") == "inview-marks 2\n+\t1\t0\t0\t1\n")
        #expect(run.journal.failure == nil)
    }

    @Test func aMarkFarDownIsWrittenAtOnceAndGetsItsDetailsLater() throws {
        let row = FakeList.row(address: "a", name: "a", picture: .web("a"))
        let long = FakeList(rows: Array(repeating: row, count: 60_000))
        let run = try open(holding: "")
        run.marking.mark([59_999])
        run.settle(on: long)
        #expect(workspace.read("marks") == "inview-marks 2\n+\t60000\ta\ta\n")
        while run.journal.fillInDetails() {}
        #expect(workspace.read("marks") == "inview-marks 2\n+\t60000\ta\ta\t60000\n")
    }
}
