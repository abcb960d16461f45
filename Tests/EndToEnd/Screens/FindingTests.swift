import Harness
import Testing

@testable import Fixtures

/// Searching, narrowing and shuffling.
struct FindingTests {
    let site: TestSite

    init() throws {
        site = try TestSite()
    }

    @Test(arguments: [("heron", [1, 2, 4]), ("Heron", [1]), ("grey HÉRON", [2]), ("3.png", [3]), ("nothing", [])])
    func aSearchMatchesAllItsWordsAndMarksStayWithTheirRows(query: String, rows: [Int]) throws {
        let lines = [
            "Héron\t" + site.url(1),
            "a grey HERON\t" + site.url(2),
            "Egret\t" + site.url(3),
            site.server.url("/h%C3%A9ron.png"),
        ]
        let session = try site.browse(site.workspace.write("list", lines: lines), "--print", "index")
        try session.wait(for: "Egret")
        try session.press("/" + Keys.paste(query) + "\ra")
        let ending = try session.quit()
        #expect(ending.status == 0)
        #expect(ending.output == rows.map { "\($0)\n" }.joined())
    }

    @Test func searchingNarrowsAsYouTypeAndEscapeKeepsTheSelectedRow() throws {
        let session = try site.browse(site.list(900))
        try session.wait(for: "of 900")
        try session.press("/row /77.")
        try session.wait("one row is left, with its own picture") { screen in
            screen.shows("of 1 matching") && screen.shows("#77") && screen.showsOwnPictures([77])
        }
        try session.press(Keys.escape)
        try session.wait(for: "of 900")
        try session.press(" :500\r ")
        #expect(try session.quit().output == "\(site.url(77))\n\(site.url(500))\n")
    }

    @Test func tabShowsTheMarkedTheLoadedAndTheFailed() throws {
        let session = try site.browse(site.list(5) { $0 == 4 ? "empty" : "ok" })
        try session.wait("all have ended") { $0.filteredRows.count == 4 && $0.shows("✗ row 4.") }
        try session.press("  ")
        for header in ["of 2 marked rows", "of 4 loaded rows", "of 1 failed rows", "of 5 ·"] {
            try session.press("\t")
            try session.wait(for: header)
        }
    }

    @Test func aShuffleIsRepeatableShowsRowsUnderTheirOwnNumbersAndKeepsATally() throws {
        let list = try site.list(200)
        let first = try firstPage(of: list, shuffledWith: 7)
        let again = try firstPage(of: list, shuffledWith: 7)
        let other = try firstPage(of: list, shuffledWith: 8)
        #expect(first == again)
        #expect(first != other)
        #expect(first != first.sorted())
    }

    /// The rows from top to bottom. On the way it checks their pictures, their numbers and the marking of three.
    func firstPage(of list: String, shuffledWith seed: Int) throws -> [Int] {
        let session = try site.browse(list, "--shuffle=\(seed)")
        try session.wait(for: "12 seen · 0% failed · 0% marked")
        let lineOfRow = session.look { $0.filteredRows }
        let rows = lineOfRow.sorted { $0.value < $1.value }.map(\.key)
        try #require(rows.count == 12)
        #expect(session.look { $0.showsOwnPictures(rows) })
        #expect(session.text.contains("#\(rows[0])"))

        try session.press("   ")
        try session.wait(for: "25% marked")
        let marked = rows.prefix(3).sorted()
        #expect(try session.quit().output == marked.map { site.url($0) + "\n" }.joined())
        return rows
    }
}
