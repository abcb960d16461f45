import Harness
import Platform
import Support

/// A million scored rows of CSV: with a question, against only reading them.
enum QuestionCases {
    private static let condition: [String] = ["--where", "similarity < 0.25 and width > 500"]
    private static let sort: [String] = ["--sort", "similarity"]

    static func millionRows() throws {
        let workspace = try Workspace()
        var random = SeededRandom(seed: 2)
        var lines = ["url,caption,similarity,width"]
        var matchCount = 0
        for record in Record.generate(count: Record.million) {
            let similarity = 1000 + random.below(4000)
            let width = 32 + random.below(2000)
            if similarity < 2500, width > 500 { matchCount += 1 }
            lines.append("\(record.url),\"\(record.name)\",0.\(similarity),\(width)")
        }
        let list = try workspace.write("list.csv", lines: lines)

        // A count that may yet grow has a plus after it.
        try compare("on screen") { options in
            let session = try TerminalSession([Workspace.binary, list] + options, in: workspace)
            return try session.wait(for: "of \(Format.count(options.isEmpty ? Record.million : matchCount)) ")
                - session.started
        }
        try compare("in `list`") { options in
            let start = Uptime.now
            try workspace.runToSuccess(
                ["sh", "-c", #""$@" >/dev/null"#, "sh", Workspace.binary, "list", list] + options)
            return Uptime.now - start
        }
    }

    private static func compare(_ place: String, time: (_ options: [String]) throws -> Seconds) throws {
        let runs = try (0..<Report.runs).map { _ in
            (plain: try time([]), narrowed: try time(condition), sorted: try time(condition + sort))
        }
        let plain = runs.median(of: \.plain)
        Report.ratio(
            "`--where` over 1,000,000 rows of CSV, \(place)", runs.median(of: \.narrowed), to: "reading", plain,
            atMost: 2)
        Report.ratio("the same with `--sort`", runs.median(of: \.sorted), to: "reading", plain, atMost: 3)
    }
}
