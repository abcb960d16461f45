import Foundation
import Platform
import Support

/// A program running in a pseudo-terminal, and the screen that it draws there.
package final class TerminalSession {
    private struct State {
        let emulator: Emulator
        var terminal: PseudoTerminal?
        var lastOutput: Seconds = 0
        var isReading: Bool = true
    }

    package static let pageDown: String = "\u{1B}[6~"
    package static let pageUp: String = "\u{1B}[5~"

    package let child: Child
    package let started: Seconds
    private let state: Locked<State>
    private let output: Descriptor
    /// Held open, or the terminal would forget its modes when the program ends.
    private let otherSide: Descriptor

    /// Standard output is kept apart, as if piped, unless `printsToScreen`.
    package init(
        _ command: [String], in workspace: Workspace, columns: Int = 120, rows: Int = 40,
        environment: [String: String] = [:], input: Descriptor? = nil, printsToScreen: Bool = false,
        personality: Personality = .plain
    ) throws {
        let terminal = try PseudoTerminal()
        terminal.resize(columns: columns, rows: rows, pixelWidth: columns * 8, pixelHeight: rows * 16)
        otherSide = try Descriptor(path: terminal.path, flags: O_RDWR)
        output = try Descriptor.memoryFile()
        state = Locked(
            State(emulator: Emulator(columns: columns, rows: rows, personality: personality), terminal: terminal))
        started = Uptime.now
        child = try Child(
            command, environment: workspace.environment.merging(environment) { $1 }, terminal: terminal.path,
            streams: [input.map { .descriptor($0) }, printsToScreen ? nil : .descriptor(output), nil])
        Thread.start("emulator") { [state] in
            while let terminal = state.withLock({ $0.terminal }) {
                let isReading = state.withLock { $0.isReading }
                Poll.wait(reading: isReading ? [terminal.descriptor] : [], until: Uptime.now + 0.02)
                state.withLock { Self.read(&$0) }
            }
        }
    }

    deinit {
        child.send(SIGKILL)
        child.wait()
        hangUp()
    }

    package var lines: [String] { look { $0.lines } }
    package var text: String { lines.joined(separator: "\n") }
    package var lastOutput: Seconds { state.withLock { $0.lastOutput } }

    /// Whether it is as a shell left it.
    package var isRestored: Bool {
        state.withLock { $0.terminal?.isCooked == true && $0.emulator.modes.subtracting([7, 12]) == [25] }
    }

    package func look<Result>(_ body: (Emulator) throws -> Result) rethrows -> Result {
        try state.withLock { try body($0.emulator) }
    }

    package func press(_ keys: String) throws {
        try state.withLock { $0.terminal }?.descriptor.write(keys)
    }

    package func resize(columns: Int, rows: Int) {
        state.withLock {
            $0.emulator.resize(columns: columns, rows: rows)
            $0.terminal?.resize(columns: columns, rows: rows, pixelWidth: columns * 8, pixelHeight: rows * 16)
        }
    }

    /// A terminal that does not read is like one behind a stalled connection.
    package func setReading(_ isReading: Bool) {
        state.withLock { $0.isReading = isReading }
    }

    package func hangUp() {
        state.withLock { $0.terminal = nil }
    }

    /// Returns when the output that made the condition true arrived.
    @discardableResult
    package func wait(_ what: String, patience: Seconds = usualPatience, until condition: (Emulator) -> Bool) throws
        -> Seconds
    {
        var checked: Seconds?
        try waitUntil("\(what). The screen:\n\(text)", patience: patience) {
            state.withLock { state in
                defer { checked = state.lastOutput }
                return checked != state.lastOutput && condition(state.emulator)
            }
        }
        return checked ?? 0
    }

    @discardableResult
    package func wait(for texts: String..., patience: Seconds = usualPatience) throws -> Seconds {
        try wait("it shows \(texts)", patience: patience) { screen in texts.allSatisfy(screen.shows) }
    }

    /// Waits for the program to end, and returns its exit status and standard output.
    @discardableResult
    package func finish() throws -> (status: Int32, output: String) {
        try waitUntil("the program ends. The screen:\n\(text)") { child.exitStatus != nil }
        while state.withLock({ Self.read(&$0) }) {}
        lseek(output.number, 0, SEEK_SET)
        return (child.wait(), String(utf8: try output.readToEnd()))
    }

    @discardableResult
    private static func read(_ state: inout State) -> Bool {
        guard state.isReading, let bytes = try? state.terminal?.descriptor.read(upTo: 1 << 16), !bytes.isEmpty else {
            return false
        }
        state.lastOutput = Uptime.now
        state.emulator.feed(bytes)
        try? state.terminal?.descriptor.write(state.emulator.answers)
        state.emulator.answers = ""
        return true
    }
}

extension Emulator {
    package func shows(_ text: String) -> Bool {
        count(of: text) > 0
    }

    package func count(of text: String) -> Int {
        let wanted = Array(text.utf8)
        return lines.reduce(0) { $0 + Array($1.utf8).ranges(of: wanted).count }
    }
}
