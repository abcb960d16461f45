import Harness
import Platform
import Support

/// A million lines beside fzf: reading them, holding them and searching them.
struct FzfCases {
    private enum Source: CaseIterable {
        case file, pipe
    }

    /// How to run one of the two programs, and what its screen says at each step.
    private struct Program {
        let command: [String]
        let whenRead: String
        let searchKeys: String
        let whenFound: String
    }

    private struct Figures {
        let firstFrame: Seconds
        let allRead: Seconds
        let search: Seconds
        let peakMemory: Double
    }

    /// More than usual, since the runs are short and their times scatter.
    private static let runs: Int = 9

    private let workspace: Workspace
    private let list: String
    private let firstName: String

    static func fileAndPipe() throws {
        let workspace = try Workspace()
        let records = Record.generate(count: Record.million)
        let list = try workspace.write("list", lines: records.map(\.line))
        let cases = FzfCases(workspace: workspace, list: list, firstName: records[0].name)
        for source in Source.allCases {
            try cases.compare(readingFrom: source)
        }
    }

    private func compare(readingFrom source: Source) throws {
        var command = [Workspace.binary]
        if source == .file { command.append(list) }
        let inview = Program(
            command: command, whenRead: "of 1,000,000 ", searchKeys: "/heron", whenFound: "of 1,000 matching")
        let fzf = Program(
            command: ["fzf", "--exact"], whenRead: " 1000000/1000000", searchKeys: "heron", whenFound: " 1000/1000000")
        var own: [Figures] = []
        var peer: [Figures] = []
        for _ in 0..<Self.runs {
            own.append(try measure(inview, readingFrom: source))
            peer.append(try measure(fzf, readingFrom: source))
        }

        func report(_ name: String, _ figure: (Figures) -> Double, atMost target: Double, unit: Report.Unit) {
            Report.ratio(name, own.median(of: figure), to: "fzf", peer.median(of: figure), atMost: target, unit: unit)
        }
        report("1,000,000 lines from a \(source): first frame", \.firstFrame, atMost: 1.5, unit: Format.duration)
        report("the same, all read", \.allRead, atMost: 1, unit: Format.duration)
        report("the same, a search", \.search, atMost: 1, unit: Format.duration)
        report("the same, peak memory", \.peakMemory, atMost: 1, unit: Report.bytes)
    }

    private func measure(_ program: Program, readingFrom source: Source) throws -> Figures {
        let (input, feeder) = try open(source)
        let session = try TerminalSession(program.command, in: workspace, input: input)
        let firstFrame = try session.wait(for: firstName) - session.started
        let allRead = try session.wait(for: program.whenRead) - session.started
        feeder?.wait()
        let pressed = try session.pressTimed(program.searchKeys)
        let search = try session.wait(for: program.whenFound) - pressed
        return Figures(firstFrame: firstFrame, allRead: allRead, search: search, peakMemory: try session.peakMemory)
    }

    /// The list as a standard input. A pipe comes with the `cat` that feeds it.
    private func open(_ source: Source) throws -> (input: Descriptor, feeder: Child?) {
        switch source {
        case .file:
            return (try Descriptor(path: list), nil)
        case .pipe:
            let (reading, writing) = try Descriptor.pipe()
            let feeder = try Child(["cat", list], streams: [.nothing, .descriptor(writing), .nothing])
            return (reading, feeder)
        }
    }
}
