import Demo
import Foundation
import Harness
import Imaging
import Platform
import Support
import Testing

@testable import Fixtures

struct CheckTests {
    static let padding = [UInt8](repeating: 0, count: 300_000)

    let site: TestSite
    var workspace: Workspace { site.workspace }

    init() throws {
        site = try TestSite { visit in
            let large = TestSite.picture(1) + Self.padding
            switch visit.path.split(separator: "/").first {
            case "large": return .file(large, tag: "1", for: visit)
            case "no-ranges": return Reply(body: large, fault: .stall(after: 100_000))
            case "no-length":
                return Reply(headers: ["Content-Length": ""], body: large, fault: .close(after: large.count))
            case "half": return Reply(body: Array(TestSite.picture(1).prefix(60)))
            case "gone": return Reply(302, headers: ["Location": "/ok/9.png"])
            case "moved": return Reply(301, headers: ["Location": "/status/404.png"])
            default: return nil
            }
        }
    }

    func check(_ lines: [String], _ options: String...) throws -> Workspace.Run {
        try workspace.inview(["check", workspace.write("list.txt", lines: lines)] + options)
    }

    func values(_ key: String, in run: Workspace.Run) throws -> [String] {
        try run.lines.map { line in
            let object = try JSONSerialization.jsonObject(with: Data(line.utf8)) as? [String: Any]
            let value = try #require(object?[key])
            return value is NSNull ? "null" : "\(value)"
        }
    }

    @Test func eachRowGetsALineWithTheSameKeys() throws {
        let run = try check(["a \"b\"\u{1B}\t" + site.url(1), site.line(2, "moved")])
        #expect(
            run.lines == [
                #"{"index":1,"name":"a \"b\"\u001b","url":"\#(site.url(1))","status":"ok","reason":null,"#
                    + #""final_url":"\#(site.url(1))","format":"png","width":64,"height":48,"#
                    + #""bytes":\#(TestSite.picture(1).count)}"#,
                #"{"index":2,"name":"row 2.","url":"\#(site.url(2, "moved"))","status":"failed","#
                    + #""reason":"HTTP 404 Not Found","final_url":"\#(site.url(404, "status"))","format":null,"#
                    + #""width":null,"height":null,"bytes":null}"#,
            ])
        #expect(run.status == 1)
        #expect(run.errors.contains("2 checked: 1 ok, 1 failed"))
    }

    @Test func onlyTheStartOfAFileIsReadAndNothingIsKept() throws {
        let run = try check([site.line(1, "large")])
        #expect(try values("bytes", in: run) == ["\(TestSite.picture(1).count + Self.padding.count)"])
        #expect(site.server.bytesSent < 10_000)
        #expect(run.status == 0)
        #expect(try Files.entries(of: workspace.folder).map(\.name) == ["list.txt"])
    }

    @Test(arguments: ["no-ranges", "no-length"]) func aPlainServerGivesTheSameFacts(folder: String) throws {
        let run = try check([site.line(1, folder)])
        #expect(try values("width", in: run) == ["64"])
        #expect(try values("bytes", in: run) == ["\(TestSite.picture(1).count + Self.padding.count)"])
    }

    @Test func everyFormatsHeaderGivesWhatItsDecodeDoes() throws {
        try workspace.shell(
            """
            mkdir p; convert -size 400x300 plasma: -depth 8 p/a.png
            for ending in jpg gif webp; do convert p/a.png p/a.$ending; done
            heif-enc p/a.png -o p/a.heic; convert p/a.png -interlace plane p/b.jpg
            """)
        let start = try workspace.inview(["check", workspace.path("p")])
        #expect(try values("format", in: start) == ["gif", "heic", "jpeg", "png", "webp", "jpeg"])
        #expect(try values("width", in: start) == Array(repeating: "400", count: 6))
        #expect(try values("height", in: start) == Array(repeating: "300", count: 6))
    }

    @Test func wholeFindsHalfAPictureAndDuplicates() throws {
        let lines = [site.line(1, "half"), site.line(9), site.line(3, "gone"), site.line(4)]
        #expect(try values("status", in: check(lines)) == ["ok", "ok", "ok", "ok"])
        let run = try check(lines, "--whole")
        #expect(try values("status", in: run) == ["failed", "ok", "ok", "ok"])
        #expect(try values("duplicate_of", in: run) == ["null", "null", "2", "null"])
        let sum = try workspace.run(["sha256sum"], input: TestSite.picture(9)).output.prefix(64)
        #expect(try values("sha256", in: run).dropFirst().first == String(sum))
    }

    @Test func manyAddressesThatLeadToOnePictureArePointedOutAndRepeatsOfOneAreNot() throws {
        let run = try check((1...4).map { site.line($0, "gone") } + Array(repeating: site.line(5), count: 6))
        let remarks = run.errors.split(separator: "\n").filter { $0.contains("placeholder") }
        #expect(remarks.count == 1)
        #expect(remarks.first?.contains("4 rows lead to one 64×48 PNG at \(site.url(9))") == true)
    }

    @Test func ofManyPlaceholdersTheEarliestAreNamedAndTheRestAreCounted() throws {
        let run = try check((1...3).flatMap { copy in (1...10).map { site.url($0) + "?copy=\(copy)" } })
        let endings = run.errors.split(separator: "\n").compactMap { $0.split(separator: "; the first is ").last }
        #expect(endings.suffix(4) == ["row 1", "row 2", "row 3", "inview: 7 more may be placeholders too"])
    }

    @Test func theReportIsAListAndPrintGivesTheRowsThatPass() throws {
        let lines = ["url,n", site.url(1, "gone") + ",1", site.url(2, "page") + ",2", site.url(3) + ",3"]
        let report = try workspace.write("report.jsonl", check(lines).bytes)
        #expect(
            try workspace.inview(["list", report, "--where", "width < 99", "--print", "url"]).lines == [
                site.url(1, "gone"), site.url(3),
            ])
        let passed = try check(lines, "--print", "record")
        #expect(passed.lines == [lines[0], lines[1], lines[3]])
        #expect(passed.errors.contains("row 2, 2.png"))
        #expect(passed.status == 1)
    }

    @Test func anInterruptLeavesAReportWithoutAGap() throws {
        let list = try workspace.write("list.txt", lines: [site.line(1), site.line(2, "silent"), site.line(3)])
        let session = try site.browse("check", list)
        try session.wait(for: "2 of 3")
        try session.press(Keys.controlC)
        let ending = try session.finish()
        #expect(ending.status == 130)
        #expect(ending.output.split(separator: "\n").count == 1)
    }

    @Test func withNoSourceAFolderCalledCheckIsBrowsed() throws {
        try workspace.write("check/heron.png", TestSite.picture(1))
        let session = try TerminalSession(["sh", "-c", #"cd && exec "$0" check"#, Workspace.binary], in: workspace)
        try session.wait(for: "● heron.png")
        #expect(try session.quit().status == 0)
    }
}
