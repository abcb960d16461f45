import Harness
import Platform
import Support

/// A million rows: reading them, holding them and searching them.
enum ListCases {
    private static let million: Int = 1_000_000
    private static let words: [String] =
        "grey old quiet harbour bridge river mountain at dawn dusk winter with boats field tower".split(separator: " ")
        .map(String.init)

    /// One in a thousand is a heron. No address is ever connected to: port 1 refuses.
    private static func records(_ count: Int) -> [(name: String, url: String)] {
        var random = SeededRandom(seed: 1)
        return (0..<count).map {
            (
                (0..<5).map { _ in random.pick(words) }.joined(separator: " ") + ($0 % 1000 == 999 ? " heron" : ""),
                "http://127.0.0.1:1/photos/\($0).jpg"
            )
        }
    }

    private static func piped(_ path: String) throws -> (Descriptor, Child?) {
        let (reading, writing) = try Descriptor.pipe()
        return (reading, try Child(["cat", path], streams: [.nothing, .descriptor(writing), .nothing]))
    }

    static func besideFzf() throws {
        let workspace = try Workspace()
        let rows = records(million)
        let list = try workspace.write("list", lines: rows.map { "\($0.name)\t\($0.url)" })
        for source in ["file", "pipe"] {
            func measure(_ command: [String], whenRead: String, whenFound: String, keys: String) throws -> [Double] {
                let (input, feeder) = source == "pipe" ? try piped(list) : (try Descriptor(path: list), nil)
                let session = try TerminalSession(command, in: workspace, input: input)
                let first = try session.wait(for: rows[0].name) - session.started
                let read = try session.wait(for: whenRead) - session.started
                feeder?.wait()
                let pressed = try session.hold(keys, times: 1)
                let found = try session.wait(for: whenFound) - pressed
                return [first, read, found, Double(try ProcessUsage(of: session.child).peakMemory)]
            }
            let all = try Report.medians(of: 9) { _ in
                try measure(
                    [Workspace.binary] + (source == "file" ? [list] : []), whenRead: "of 1,000,000 ",
                    whenFound: "of 1,000 matching", keys: "/heron")
                    + measure(
                        ["fzf", "--exact"], whenRead: " 1000000/1000000", whenFound: " 1000/1000000", keys: "heron")
            }
            Report.ratio("1,000,000 lines from a \(source): first frame", all[0], to: "fzf", all[4], atMost: 1.5)
            Report.ratio("the same, all read", all[1], to: "fzf", all[5], atMost: 1)
            Report.ratio("the same, a search", all[2], to: "fzf", all[6], atMost: 1)
            Report.ratio("the same, peak memory", all[3], to: "fzf", all[7], atMost: 1, unit: Report.bytes)
        }
    }

    static func formats() throws {
        let workspace = try Workspace()
        let rows = records(million)
        let formats: [(name: String, head: String, line: (String, String) -> String, tail: String)] = [
            ("lines", "", { "\($0)\t\($1)" }, ""),
            ("CSV", "title,url", { "\"\($0)\",\($1)" }, ""),
            ("JSON", "[", { "{\"title\": \"\($0)\", \"url\": \"\($1)\"}," }, "]"),
            ("plist", "<plist><dict>", { "\t<key>\($0)</key>\n\t<string>\($1)</string>" }, "</dict></plist>"),
        ]
        var lists: [(path: String, count: Int)] = []
        for format in formats {
            for count in [million, million / 10] {
                var lines = rows.prefix(count).map { format.line($0.name, $0.url) }
                if format.name == "JSON" { lines[count - 1].removeLast() }
                lists.append(
                    (try workspace.write("\(format.name)\(count)", lines: [format.head] + lines + [format.tail]), count)
                )
            }
        }
        let all = try Report.medians { _ in
            try lists.flatMap { list in
                let session = try TerminalSession([Workspace.binary, list.path], in: workspace)
                return [
                    try session.wait(for: "of \(Format.count(list.count)) ") - session.started,
                    Double(try ProcessUsage(of: session.child).peakMemory),
                ]
            }
        }
        for (index, format) in formats.enumerated().dropFirst() {
            let own = Array(all[(index * 4)...])
            Report.ratio("1,000,000 records of \(format.name)", own[0], to: "lines", all[0], atMost: 3)
            Report.ratio("the same, time against a tenth", own[0], to: "100,000", own[2], atMost: 11)
            Report.ratio(
                "the same, memory against a tenth", own[1], to: "100,000", own[3], atMost: 11, unit: Report.bytes)
        }
    }
}
