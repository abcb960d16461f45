import Foundation
import Platform
import Support

/// A program running in a pseudo-terminal, and the screen that it draws there.
package final class TerminalSession {
    package struct Ending {
        package let status: Int32
        /// What the program wrote to standard output.
        package let output: String
    }

    package static let pageDown: String = "\u{1B}[6~"
    package static let pageUp: String = "\u{1B}[5~"
    /// How soon the reading thread notices that it should stop, or read again.
    private static let longestNap: Seconds = 0.02
    /// As much as a terminal's input queue holds.
    private static let longestLine: Int = 4096

    package let child: Child
    package let started: Seconds
    private let window: Locked<TerminalWindow>
    private let output: Descriptor
    /// Held open, or the terminal would forget its modes when the program ends.
    private let programSide: Descriptor

    /// Standard output is kept apart, as if piped, unless `printsToScreen`.
    package init(
        _ command: [String], in workspace: Workspace, columns: Int = 120, rows: Int = 40,
        environment: [String: String] = [:], input: Descriptor? = nil, printsToScreen: Bool = false,
        personality: Personality = .plain
    ) throws {
        let device = try PseudoTerminal()
        programSide = try Descriptor(path: device.path, flags: O_RDWR)
        output = try Descriptor.temporaryFile()
        window = Locked(TerminalWindow(device: device, columns: columns, rows: rows, personality: personality))

        var standardInput: Child.Stream = .terminal
        var standardOutput: Child.Stream = .terminal
        if let input { standardInput = .descriptor(input) }
        if !printsToScreen { standardOutput = .descriptor(output) }
        started = Uptime.now
        child = try Child(
            command, environment: workspace.environment(overriddenBy: environment), terminal: device.path,
            streams: [standardInput, standardOutput, .terminal])
        Thread.start("emulator") { [window] in Self.readUntilClosed(window) }
    }

    deinit {
        child.send(SIGKILL)
        child.wait()
        hangUp()
    }

    package var lines: [String] { look { $0.lines } }
    package var text: String { lines.joined(separator: "\n") }
    package var lastOutput: Seconds { window.withLock { $0.lastOutput } }

    /// Whether the terminal is as a shell left it.
    package var isRestored: Bool { window.withLock { $0.isRestored } }

    package func look<Result>(_ body: (Emulator) throws -> Result) rethrows -> Result {
        try window.withLock { try body($0.emulator) }
    }

    package func press(_ keys: String) throws {
        let device = window.withLock { $0.device }
        try device?.descriptor.write(keys)
    }

    package func resize(columns: Int, rows: Int) {
        window.withLock { $0.resize(columns: columns, rows: rows) }
    }

    /// A terminal that does not read is like one behind a stalled connection.
    package func setReading(_ isReading: Bool) {
        window.withLock { $0.isReading = isReading }
    }

    /// Answers that were withheld come all at once, as from behind a slow line.
    package func setAnswering(_ isAnswering: Bool) {
        window.withLock { $0.isAnswering = isAnswering }
    }

    /// The line that a shell would read if Enter were pressed now. For when the program has ended.
    package func lineLeftForShell() throws -> String {
        try press("\n")
        var line = ""
        while !line.hasSuffix("\n") {
            line += String(utf8: try programSide.read(upTo: Self.longestLine) ?? [])
        }
        return String(line.dropLast())
    }

    package func hangUp() {
        window.withLock { $0.close() }
    }

    /// Returns the time of the output that made the condition true. The condition is tried once for each new output,
    /// so it should be about the screen alone.
    @discardableResult
    package func wait(
        _ what: String, patience: Seconds = usualPatience, until condition: (Emulator) -> Bool
    ) throws -> Seconds {
        var triedOutput: Seconds?
        try waitUntil("\(what). The screen:\n\(text)", patience: patience) {
            window.withLock { window in
                guard window.lastOutput != triedOutput else { return false }
                triedOutput = window.lastOutput
                return condition(window.emulator)
            }
        }
        return triedOutput ?? started
    }

    @discardableResult
    package func wait(for texts: String..., patience: Seconds = usualPatience) throws -> Seconds {
        try wait("it shows \(texts)", patience: patience) { screen in texts.allSatisfy(screen.shows) }
    }

    /// Waits for the program to end.
    @discardableResult
    package func finish() throws -> Ending {
        try waitUntil("the program ends. The screen:\n\(text)") { child.exitStatus != nil }
        window.withLock { $0.readAll() }
        return Ending(status: child.wait(), output: String(utf8: try output.readFromStart()))
    }

    private static func readUntilClosed(_ window: Locked<TerminalWindow>) {
        while let device = window.withLock({ $0.device }) {
            let isReading = window.withLock { $0.isReading }
            let napEnd = Uptime.now + longestNap
            if isReading {
                Poll.wait(reading: [device.descriptor], until: napEnd)
            } else {
                Poll.wait(until: napEnd)
            }
            window.withLock { $0.readSome() }
        }
    }
}
