import Harness
import Testing

@testable import Fixtures

struct ListCommandTests {
    let workspace: Workspace

    init() throws {
        workspace = try Workspace()
    }

    @Test func severalSourcesComeInARowAndFoldersInNaturalOrder() throws {
        for name in ["p/img10.png", "p/img2.png", "p/sub/x"] {
            try workspace.write(name, TestSite.picture(1))
        }
        let list = try workspace.write("l/list.json", #"{"two\nlines\u001b": "near.png"}"#.utf8)
        let run = try workspace.inview(["list", "-r", workspace.path("p"), list, "data:image/png;base64,AA"])
        let names = run.lines.map { line in line.prefix { $0 != "\t" } }
        try #require(names == ["img2.png", "img10.png", "sub/x", "two lines␛", "data:image/png"])
        #expect(run.lines[3].hasSuffix("\t" + workspace.path("l/near.png")))
    }

    @Test func itEndsQuietlyWhenItsReaderLeaves() throws {
        let script = #"yes http://x.test/a.jpg | "$0" list | head -1; exit ${PIPESTATUS[1]}"#
        let run = try workspace.run(["bash", "-c", script, Workspace.binary])
        #expect(run.status == 0)
        #expect(run.errors == "")
        #expect(run.lines == ["a.jpg\thttp://x.test/a.jpg"])
    }
}
