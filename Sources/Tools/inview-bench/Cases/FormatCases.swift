import Harness
import Support

/// A million records in each format: against plain lines, and against a tenth as many.
enum FormatCases {
    private enum ListFormat: String {
        case lines
        case csv = "CSV"
        case json = "JSON"
        case plist

        func document(of records: ArraySlice<Record>) -> [String] {
            switch self {
            case .lines:
                return [""] + records.map(\.line) + [""]
            case .csv:
                return ["title,url"] + records.map { "\"\($0.name)\",\($0.url)" } + [""]
            case .json:
                let objects = records.map { "{\"title\": \"\($0.name)\", \"url\": \"\($0.url)\"}" }
                return ["[", objects.joined(separator: ",\n"), "]"]
            case .plist:
                let entries = records.map { "\t<key>\($0.name)</key>\n\t<string>\($0.url)</string>" }
                return ["<plist><dict>"] + entries + ["</dict></plist>"]
            }
        }
    }

    /// A list on disk, and what each reading of it took.
    private final class ListFile {
        private let workspace: Workspace
        private let path: String
        private let count: Int
        private var times: [Seconds] = []
        private var peaks: [Double] = []

        init(_ format: ListFormat, of records: ArraySlice<Record>, in workspace: Workspace) throws {
            self.workspace = workspace
            count = records.count
            path = try workspace.write("\(format.rawValue)\(count)", lines: format.document(of: records))
        }

        var time: Seconds { times.median }
        var peakMemory: Double { peaks.median }

        func measure() throws {
            let session = try TerminalSession([Workspace.binary, path], in: workspace)
            times.append(try session.wait(for: "of \(Format.count(count)) ") - session.started)
            peaks.append(try session.peakMemory)
        }
    }

    private struct Pair {
        let format: ListFormat
        let whole: ListFile
        let tenth: ListFile
    }

    static func allFormats() throws {
        let workspace = try Workspace()
        let records = Record.generate(count: Record.million)
        func write(_ format: ListFormat) throws -> Pair {
            Pair(
                format: format, whole: try ListFile(format, of: records[...], in: workspace),
                tenth: try ListFile(format, of: records.prefix(records.count / 10), in: workspace))
        }
        let lines = try write(.lines)
        let others = [try write(.csv), try write(.json), try write(.plist)]
        for _ in 0..<Report.runs {
            for pair in [lines] + others {
                try pair.whole.measure()
                try pair.tenth.measure()
            }
        }
        for pair in others {
            report(pair, against: lines.whole)
        }
    }

    private static func report(_ pair: Pair, against lines: ListFile) {
        let whole = pair.whole
        Report.ratio("1,000,000 records of \(pair.format.rawValue)", whole.time, to: "lines", lines.time, atMost: 3)
        Report.ratio("the same, time against a tenth", whole.time, to: "100,000", pair.tenth.time, atMost: 11)
        Report.ratio(
            "the same, memory against a tenth", whole.peakMemory, to: "100,000", pair.tenth.peakMemory, atMost: 11,
            unit: Report.bytes)
    }
}
