import Foundation
import Harness
import Platform
import Support
import Testing

@testable import Fixtures

struct MarksTests {
    let site: TestSite

    init() throws {
        site = try TestSite()
    }

    @Test(arguments: [
        ("G g ", "1 5"), ("a", "1 2 3 4 5"), (" j *", "2 4 5"), ("  c", ""), ("  cu", "1 2"), ("  u", "1"),
    ])
    func keysMarkAndQuittingPrintsInListOrder(keys: String, rows: String) throws {
        let session = try site.browse(site.list(5), "--print", "index,name", "--print0")
        try session.wait(for: "of 5 ")
        try session.press(keys)
        #expect(try session.quit().output == rows.split(separator: " ").map { "\($0)\trow \($0).\0" }.joined())
    }

    @Test func recordsArePrintedByteForByteWithTheirHeader() throws {
        let parts = [
            "\u{FEFF}title;url\r\n", "one;\(site.url(1))\r\n", "\"t\nwo\" ;\(site.url(2))\r\n", "three;\(site.url(3))",
        ]
        let session = try site.browse(site.workspace.write("list", parts.joined().utf8), "--print", "record")
        try session.wait(for: "of 3 ")
        try session.press("j  ")
        #expect(try Array(session.quit().output.utf8) == Array((parts[0] + parts[2] + parts[3]).utf8))
        #expect(
            try site.browse(site.workspace.write("array", "[\"\(site.url(1))\"]".utf8), "--print", "record").finish()
                .status == 2)
    }

    @Test func aMarksFileSurvivesAKillAndFollowsRowsThatMove() throws {
        let (list, marks) = (try site.list(60), site.workspace.path("marks"))
        let first = try site.browse(list, "--marks", marks)
        try first.wait(for: "of 60 ")
        try first.press("  :40\r")
        try waitUntil("it is on disk") { site.workspace.read("marks").contains("@\t40\t") }
        first.child.send(SIGKILL)
        try first.finish()
        try Descriptor(path: marks, flags: O_WRONLY | O_APPEND).write("+\t7\thalf a li")
        try site.workspace.write("list.txt", lines: ([99] + Array(3...60) + [2]).map { "row \($0).\t" + site.url($0) })
        let second = try site.browse(list, "--marks", marks)
        try second.wait(for: "1 marked", "the list has changed", "row 40.")
        try second.press("uu")
        #expect(try second.quit().output == site.url(2) + "\n")
        #expect(try site.workspace.inview(["list", list, "--marks", marks, "--unmarked"]).lines.count == 59)
        #expect(
            try site.workspace.inview(["list", site.list(60), "--marks", marks, "--marked", "--print", "index"]).lines
                == ["1", "2"])
    }

    @Test func quittingBeforeEveryMarkedRowHasArrivedSaysSo() throws {
        let marks = try site.workspace.write(
            "marks", lines: ["inview-marks 1"] + [1, 2].map { "+\t\($0)\t\(site.url($0))\t\($0).png" })
        let (reading, writing) = try Descriptor.pipe()
        try writing.write(site.url(1) + "\n")
        let session = try TerminalSession([Workspace.binary, "--marks", marks], in: site.workspace, input: reading)
        try session.wait(for: "1.png")
        #expect(try withExtendedLifetime(writing) { try session.quit() } == (1, site.url(1) + "\n"))
        #expect(session.text.contains("1 mark not printed"))
    }

    @Test func versionOneIsReadAndOtherFilesAreLeftAlone() throws {
        let list = try site.list(3)
        let marks = try site.workspace.write(
            "marks",
            lines: ["inview-marks 1"]
                + [("+", 1), ("+", 3), ("-", 1), ("@", 2)].map { "\($0)\t\($1)\t\(site.url($1))\trow \($1)." })
        #expect(
            try site.workspace.inview(["list", list, "--marks", marks, "--marked", "--print", "index"]).lines == ["3"])
        for text in ["my notes\n", "inview-marks 2\n"] {
            #expect(
                try site.browse(list, "--marks", site.workspace.write("other", text.utf8)).finish().status == 1
                    && site.workspace.read("other") == text)
        }
    }

    @Test(arguments: [SIGINT, SIGHUP]) func marksThatWereNeverPrintedAreOfferedOnce(signal: Int32) throws {
        let list = try site.list(5)
        let first = try site.browse(list)
        try first.wait(for: "of 5 ")
        try first.press("j ")
        try first.wait(for: "1 marked")
        first.child.send(signal)
        #expect(try first.finish() == (128 + signal, ""))
        let second = try site.browse(list)
        try second.wait(for: "1 mark on this list was never printed")
        try second.press("y")
        try second.wait(for: "1 marked")
        #expect(try second.quit().output == site.url(2) + "\n")
        #expect(try Files.entries(of: site.workspace.path(".local/state/inview")).isEmpty)
    }
}
