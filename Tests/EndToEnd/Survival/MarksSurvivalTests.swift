import Demo
import Harness
import Platform
import Support
import Testing

@testable import Fixtures

/// The ways to lose marks that need the whole program.
struct MarksSurvivalTests {
    let site: TestSite
    var marks: String { site.workspace.path("marks") }

    init() throws {
        site = try TestSite()
    }

    func markedRows(in list: String) throws -> [String] {
        try site.workspace.inview(["list", list, "--marks", marks, "--marked", "--print", "index"]).lines
    }

    /// As a full disk would, the system cuts its writes short and then refuses them.
    func limitFiles(of session: TerminalSession, to bytes: String) throws {
        let run = try site.workspace.run(["prlimit", "--pid", "\(session.child.id)", "--fsize=\(bytes):"])
        try #require(run.status == 0)
    }

    @Test func aListThatBreaksOffSaysSoAndMovesNoMark() throws {
        let lines = [1, 2, 3, 1].map { site.line($0) + "\n" }
        let list = try site.workspace.write("list", lines.joined().utf8)
        let first = try site.browse(list, "--marks", marks)
        try first.wait(for: "of 4 ")
        try first.press("G ")
        try first.quit()
        let before = site.workspace.read("marks")

        let cutting = try TestSite { _ in
            var reply = Reply(body: Array(lines.joined().utf8))
            reply.fault = .close(after: lines.prefix(2).joined().utf8.count)
            return reply
        }
        let second = try site.browse(cutting.server.url("/list"), "--marks", marks, columns: 200)
        try second.wait(for: "list incomplete", "/list: ", "1 mark kept")
        let ending = try second.quit()
        #expect(ending.output == "")
        #expect(ending.status == 1)
        #expect(site.workspace.read("marks") == before)
    }

    @Test func recordsThatShareAnAddressAndANameKeepTheirOwnMarks() throws {
        let records = ["cat", "dog"].map { "Pet,\(site.url(1)),\($0)" }
        let list = try site.workspace.write("list.csv", lines: ["title,url,kind"] + records)
        let session = try site.browse(list, "--marks", marks, "--name-field", "title")
        try session.wait(for: "of 2 ")
        try session.press("j ")
        try session.quit()
        try site.workspace.write("list.csv", lines: ["title,url,kind"] + records.reversed())
        #expect(try markedRows(in: list) == ["1"])
    }

    @Test func aFullDiskIsShownAndMadeUpForWithoutAKey() throws {
        let list = try site.list(2000)
        let session = try site.browse(list, "--marks", marks)
        try session.wait(for: "of 2,000 ")
        try limitFiles(of: session, to: "30000")
        try session.press("a")
        try session.wait(for: "2,000 marked", "marks not on disk")
        try session.press("cu")
        try limitFiles(of: session, to: "unlimited")
        try session.wait(for: "the marks are on disk again")
        #expect(try markedRows(in: list).count == 2000)
        #expect(try session.quit().status == 0)
    }

    @Test(arguments: ["q", "\u{3}"]) func leavingWithTheDiskStillFullSaysSo(key: String) throws {
        let session = try site.browse(site.list(2000), "--marks", marks, "--print", "index")
        try session.wait(for: "of 2,000 ")
        try limitFiles(of: session, to: "30000")
        try session.press("a")
        try session.wait(for: "marks not on disk")
        try session.press(key)
        #expect(try session.finish().status != 0)
        #expect(session.text.contains("inview: the marks cannot be kept on disk"))
    }

    @Test func theRestOfAPasteThatPausedIsNotTyped() throws {
        let session = try site.browse(site.list(3), "--marks", marks)
        try session.wait(for: "of 3 ")
        try session.press(" \u{1B}[200~some text")
        try session.wait(for: "waiting for the rest of a paste")
        try session.press("cq\u{1B}[201~ ")
        #expect(try session.quit().output == site.url(1) + "\n" + site.url(2) + "\n")
    }

    @Test func quittingAtOncePrintsEveryMarkOfALongList() throws {
        let count = 200_000
        let list = try site.list(count)
        let lines = ["inview-marks 1"] + [1, count].map { "+\t\($0)\t\(site.url($0))\trow \($0)." }
        try site.workspace.write("marks", lines: lines)
        let session = try site.browse(list, "--marks", marks, "--print", "index")
        try session.wait(for: "row 1.")
        let ending = try session.quit()
        #expect(ending.output == "1\n200000\n")
        #expect(ending.status == 0)
    }
}
