import Foundation
import Harness
import Platform
import Testing

@testable import Fixtures

struct MarksTests {
    let site: TestSite

    init() throws {
        site = try TestSite()
    }

    /// The numbers of the rows that a marks file marks in a list.
    func markedRows(in list: String, by marks: String) throws -> [String] {
        try site.workspace.inview(["list", list, "--marks", marks, "--marked", "--print", "index"]).lines
    }

    @Test(arguments: [
        ("G g ", [1, 5]), ("a", [1, 2, 3, 4, 5]), (" j *", [2, 4, 5]), ("  c", []), ("  cu", [1, 2]), ("  u", [1]),
    ])
    func keysMarkAndQuittingPrintsInListOrder(keys: String, rows: [Int]) throws {
        let session = try site.browse(site.list(5), "--print", "index,name", "--print0")
        try session.wait(for: "of 5 ")
        try session.press(keys)
        let ending = try session.quit()
        #expect(ending.status == 0)
        #expect(ending.output == rows.map { "\($0)\trow \($0).\0" }.joined())
    }

    @Test func recordsArePrintedByteForByteWithTheirHeader() throws {
        let header = "\u{FEFF}title;url\r\n"
        let first = "one;\(site.url(1))\r\n"
        let second = "\"t\nwo\" ;\(site.url(2))\r\n"
        let third = "three;\(site.url(3))"
        let list = try site.workspace.write("list", [header, first, second, third].joined().utf8)
        let session = try site.browse(list, "--print", "record")
        try session.wait(for: "of 3 ")
        try session.press("j  ")
        let printed = try session.quit().output
        #expect(Array(printed.utf8) == Array([header, second, third].joined().utf8))
    }

    @Test func theRecordsOfAJSONArrayCannotBePrinted() throws {
        let list = try site.workspace.write("array", "[\"\(site.url(1))\"]".utf8)
        #expect(try site.browse(list, "--print", "record").finish().status == 2)
    }

    @Test func aMarksFileSurvivesAKillAndFollowsRowsThatMove() throws {
        let list = try site.list(60)
        let marks = site.workspace.path("marks")
        let first = try site.browse(list, "--marks", marks)
        try first.wait(for: "of 60 ")
        try first.press("  :40\r")
        try waitUntil("it is on disk") { site.workspace.read("marks").contains("@\t40\t") }
        first.child.send(SIGKILL)
        try first.finish()
        try Descriptor(path: marks, flags: O_WRONLY | O_APPEND).write("+\t7\thalf a li")

        // Of the two marked rows, 1 goes and 2 moves to the end.
        let changedRows = [99] + Array(3...60) + [2]
        try site.workspace.write("list.txt", lines: changedRows.map { site.line($0) })
        let second = try site.browse(list, "--marks", marks)
        try second.wait(for: "1 marked", "the list has changed", "row 40.")
        try second.press("uu")
        #expect(try second.quit().output == site.url(2) + "\n")
        #expect(try site.workspace.inview(["list", list, "--marks", marks, "--unmarked"]).lines.count == 59)

        let restoredList = try site.list(60)
        #expect(try markedRows(in: restoredList, by: marks) == ["1", "2"])
    }

    @Test func quittingBeforeEveryMarkedRowHasArrivedSaysSo() throws {
        let lines = ["inview-marks 1", "+\t1\t\(site.url(1))\t1.png", "+\t2\t\(site.url(2))\t2.png"]
        let marks = try site.workspace.write("marks", lines: lines)
        let (reading, writing) = try Descriptor.pipe()
        try writing.write(site.url(1) + "\n")
        let session = try TerminalSession([Workspace.binary, "--marks", marks], in: site.workspace, input: reading)
        try session.wait(for: "1.png")
        // The pipe stays open, so row 2 may still come.
        let ending = try withExtendedLifetime(writing) { try session.quit() }
        #expect(ending.status == 1)
        #expect(ending.output == site.url(1) + "\n")
        #expect(session.text.contains("1 mark not printed"))
    }

    @Test func versionOneIsRead() throws {
        let lines = [
            "inview-marks 1",
            "+\t1\t\(site.url(1))\trow 1.",
            "+\t3\t\(site.url(3))\trow 3.",
            "-\t1\t\(site.url(1))\trow 1.",
            "@\t2\t\(site.url(2))\trow 2.",
        ]
        let marks = try site.workspace.write("marks", lines: lines)
        #expect(try markedRows(in: site.list(3), by: marks) == ["3"])
    }

    @Test(arguments: ["my notes\n", "inview-marks 4\n"])
    func otherFilesAreLeftAlone(text: String) throws {
        let file = try site.workspace.write("other", text.utf8)
        #expect(try site.browse(site.list(3), "--marks", file).finish().status == 1)
        #expect(site.workspace.read("other") == text)
    }

    @Test(arguments: [SIGINT, SIGHUP])
    func marksThatWereNeverPrintedAreOfferedOnce(signal: Int32) throws {
        let list = try site.list(5)
        let first = try site.browse(list)
        try first.wait(for: "of 5 ")
        try first.press("j ")
        try first.wait(for: "1 marked")
        first.child.send(signal)
        let interrupted = try first.finish()
        #expect(interrupted.status == 128 + signal)
        #expect(interrupted.output == "")

        let second = try site.browse(list)
        try second.wait(for: "1 mark on this list was never printed")
        try second.press("y")
        try second.wait(for: "1 marked")
        #expect(try second.quit().output == site.url(2) + "\n")
        #expect(try Files.entries(of: site.workspace.path(".local/state/inview")).isEmpty)
    }
}
