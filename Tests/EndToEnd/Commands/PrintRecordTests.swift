import Harness
import Testing

@testable import Fixtures

struct PrintRecordTests {
    let workspace: Workspace

    init() throws {
        workspace = try Workspace()
    }

    private func printRecords(of lists: [String]) throws -> Workspace.Run {
        let paths = try lists.enumerated().map { try workspace.write("list\($0)", $1.utf8) }
        return try workspace.inview(["list", "--print", "record"] + paths)
    }

    @Test(arguments: ["a.jpg\rb.jpg\r", "name,url\r\"two\nlines\",a.jpg\rb,b.jpg\rc,c.jpg", "a.jpg\r\nb.jpg\r\n"])
    func lineEndsAreKept(list: String) throws {
        #expect(try printRecords(of: [list]).bytes == Array(list.utf8))
    }

    @Test func anotherHeaderIsRemarkedOn() throws {
        let run = try printRecords(of: ["name,url\na,a.jpg\n", "url,title\nb.jpg,b\n"])
        #expect(run.lines == ["name,url", "a,a.jpg", "url,title", "b.jpg,b"])
        #expect(run.errors.contains("the list of row 2 has another header"))
    }

    @Test func theSameHeaderIsPrintedOnce() throws {
        let run = try printRecords(of: ["name,url\na,a.jpg", "\u{FEFF}name,url\r\nb,b.jpg\n"])
        #expect(run.bytes == Array("name,url\na,a.jpg\nb,b.jpg\n".utf8))
        #expect(!run.errors.contains("another header"))
    }

    @Test func theBrowserRefusesAListWithoutRecordsBetweenTwoWithThem() throws {
        let lines = try workspace.write("a.txt", "a.jpg\n".utf8)
        let json = try workspace.write("b.json", #"["b.jpg"]"#.utf8)
        let session = try TerminalSession([Workspace.binary, lines, json, lines, "--print", "record"], in: workspace)
        #expect(try session.finish().status == 2)
    }
}
