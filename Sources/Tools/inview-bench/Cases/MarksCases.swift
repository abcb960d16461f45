import Harness
import Platform
import Support

/// A million marks: opening, listing and quitting with them.
struct MarksCases {
    private static let allMarked: String = "1,000,000 marked"
    private static let allRead: String = "of 1,000,000 "

    private let workspace: Workspace
    private let list: String
    private let firstName: String
    private var marks: String { workspace.path("marks") }

    static func millionMarks() throws {
        let records = Record.generate(count: Record.million)
        let usual = try MarksCases(records)
        try usual.markingAll()
        try usual.opening()
        try usual.listing("`list --marked`, all marked")
        try usual.addRowOnTop()
        try usual.listing("the same, after every row has moved")

        let shared = try MarksCases(Array(repeating: records[0], count: Record.million))
        _ = try shared.timeQuitting(after: "a")
        try shared.addRowOnTop()
        try shared.listing("the same, with one address in every row")
    }

    private init(_ records: [Record]) throws {
        workspace = try Workspace()
        list = try workspace.write("list", lines: records.map(\.line))
        firstName = records[0].name
    }

    /// Leaves a file that marks every row.
    private func markingAll() throws {
        var undone: [Seconds] = []
        var kept: [Seconds] = []
        for _ in 0..<Report.runs {
            undone.append(try timeQuitting(after: "a", "u"))
            kept.append(try timeQuitting(after: "a"))
        }
        Report.figure("quitting after `a` and `u` on 1,000,000 rows", undone.median, atMost: 1, unit: Format.duration)
        Report.figure("the same after `a` alone, to write and print them all", kept.median, unit: Format.duration)
    }

    /// With a new marks file. Each key is pressed once the one before it shows.
    private func timeQuitting(after keys: String...) throws -> Seconds {
        try workspace.write("marks", [])
        let session = try TerminalSession([Workspace.binary, list, "--marks", marks], in: workspace)
        try session.wait(for: Self.allRead)
        for key in keys {
            try session.press(key)
            try session.wait("the key has acted") { $0.shows(Self.allMarked) == (key == "a") }
        }
        return try timeQuitting(session)
    }

    private func timeQuitting(_ session: TerminalSession) throws -> Seconds {
        let pressed = try session.pressTimed("q")
        try waitUntil("it has quit") { session.child.exitStatus != nil }
        guard session.child.exitStatus == 0 else { throw Failure("quitting failed:\n\(session.text)") }
        return Uptime.now - pressed
    }

    private func opening() throws {
        let sizeBefore = try FileStatus(path: marks).size
        var without: [Seconds] = []
        var firstFrames: [Seconds] = []
        var allShown: [Seconds] = []
        var quits: [Seconds] = []
        for _ in 0..<2 * Report.runs {
            without.append(try firstFrameWithoutMarks())
            let session = try TerminalSession([Workspace.binary, list, "--marks", marks], in: workspace)
            firstFrames.append(try session.wait(for: firstName) - session.started)
            allShown.append(try session.wait(for: Self.allMarked) - session.started)
            quits.append(try timeQuitting(session))
        }
        Report.ratio(
            "first frame with 1,000,000 marks", firstFrames.median, to: "with none", without.median, atMost: 1.25)
        Report.figure("the same, until all of them show", allShown.median, unit: Format.duration)
        Report.figure("the same, quitting and printing them", quits.median, atMost: 1, unit: Format.duration)
        let sizeAfter = try FileStatus(path: marks).size
        Report.ratio(
            "the same, the file after ten openings", Double(sizeAfter), to: "before", Double(sizeBefore), atMost: 1,
            unit: Report.bytes)
    }

    private func firstFrameWithoutMarks() throws -> Seconds {
        let session = try TerminalSession([Workspace.binary, list], in: workspace)
        return try session.wait(for: firstName) - session.started
    }

    private func addRowOnTop() throws {
        try workspace.write("list", Array("new\thttp://127.0.0.1:1/new.jpg\n".utf8) + Files.read(list))
    }

    private func listing(_ name: String) throws {
        var plain: [Seconds] = []
        var marked: [Seconds] = []
        for _ in 0..<Report.runs {
            plain.append(try timeListing([]))
            marked.append(try timeListing(["--marks", marks, "--marked"]))
        }
        Report.ratio(name, marked.median, to: "`list`", plain.median, atMost: 3)
    }

    private func timeListing(_ options: [String]) throws -> Seconds {
        let output = try Descriptor.temporaryFile()
        let start = Uptime.now
        let child = try Child(
            [Workspace.binary, "list", list] + options, streams: [.nothing, .descriptor(output), .nothing])
        let status = child.wait()
        let time = Uptime.now - start
        let lineCount = try output.readFromStart().withUnsafeBytes { $0.count(of: "\n") }
        guard status == 0, lineCount >= Record.million else { throw Failure("list printed \(lineCount) lines") }
        return time
    }
}
