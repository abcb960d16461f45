import Harness
import Platform
import Support
import Testing

@testable import Marks

struct MarksFileTests {
    let workspace: Workspace
    let a = Mark(index: 0, address: "a", name: "Ann")
    let b = Mark(index: 1, address: "b", name: "Bob")

    init() throws {
        workspace = try Workspace()
    }

    private func parse(_ text: String) throws -> SavedMarks {
        try MarksText(parsing: Array(text.utf8)).saved
    }

    private func open(holding text: String, mode: UInt32 = 0o666) throws -> MarksFile {
        let file = try MarksFile(path: workspace.write("marks", text.utf8, mode: mode))
        _ = try file.read()
        return file
    }

    @Test func changesAreWrittenAfterTheVersionWithRowsCountedFromOne() throws {
        let file = try open(holding: "")
        try file.append([MarkChange(.marked, a), MarkChange(.unmarked, a)]) { $0 }
        try file.append([MarkChange(.position, b)]) { $0 }
        #expect(workspace.read("marks") == "inview-marks 1\n+\t1\ta\tAnn\n-\t1\ta\tAnn\n@\t2\tb\tBob\n")
    }

    @Test func laterLinesUndoEarlierOnes() throws {
        let saved = try parse("inview-marks 1\n+\t1\ta\tAnn\n+\t2\tb\tBob\n@\t2\tb\tBob\n-\t1\ta\tAnn\n@\t1\ta\tAnn\n")
        #expect(saved.marks == [b])
        #expect(saved.position == a)
    }

    @Test func windowsLineEndsAndBlankLinesAreRead() throws {
        #expect(try parse("inview-marks 1\r\n\r\n+\t1\ta\tAnn\r\n").marks == [a])
    }

    @Test func aCutOffLastLineIsIgnoredAndThenWrittenOver() throws {
        let text = "inview-marks 1\n+\t1\ta\tAnn\n+\t2\tb\tB"
        #expect(try parse(text).marks == [a])
        try open(holding: text).append([MarkChange(.position, a)]) { $0 }
        #expect(workspace.read("marks") == "inview-marks 1\n+\t1\ta\tAnn\n@\t1\ta\tAnn\n")
    }

    @Test func aCutOffVersionLineIsANewFile() throws {
        try open(holding: "inview-ma").append([MarkChange(.marked, a)]) { $0 }
        #expect(workspace.read("marks") == "inview-marks 1\n+\t1\ta\tAnn\n")
    }

    @Test func aNewerVersionIsRefused() {
        #expect(throws: Failure("these marks are from a newer inview")) { try parse("inview-marks 2\n") }
    }

    @Test(arguments: ["shopping\n", "shopping"])
    func someOtherFileIsRefused(text: String) {
        #expect(throws: Failure("not a marks file; name a new one")) { try parse(text) }
    }

    @Test(arguments: ["?\t1\ta\tAnn", "+\t0\ta\tAnn", "+\tone\ta\tAnn", "+\t1\ta", "+\t1\ta\tAnn\tmore"])
    func aDamagedLineIsNamed(line: String) {
        #expect(throws: Failure("line 3 is damaged; mend or delete it")) {
            try parse("inview-marks 1\n+\t2\tb\tBob\n\(line)\n")
        }
    }

    @Test func tidyingLeavesTheLiveMarksInOrderAndKeepsThePermissions() throws {
        let text = "inview-marks 1\n@\t1\ta\tAnn\n+\t2\tb\tBob\n+\t3\tc\tCy\n+\t1\ta\tAnn\n-\t3\tc\tCy\n"
        try open(holding: text, mode: 0o600).tidy(liveCount: 2)
        #expect(workspace.read("marks") == "inview-marks 1\n+\t1\ta\tAnn\n+\t2\tb\tBob\n@\t1\ta\tAnn\n")
        #expect(try FileStatus(path: workspace.path("marks")).permissions == 0o600)
    }

    @Test func aFileInUseIsRefused() throws {
        let first = try open(holding: "")
        #expect(throws: Failure("another inview is using it")) { try MarksFile(path: first.path) }
        withExtendedLifetime(first) {}
    }

    @Test func marksWithNoRowAreCounted() throws {
        let text = "inview-marks 1\n+\t1\ta\ta\n+\t2\tgone\tgone\n"
        let found = try MarksFile.marks(in: Array(text.utf8), for: FakeList("new", "a"))
        #expect(Array(found.rows) == [1])
        #expect(found.lost == 1)
    }
}
