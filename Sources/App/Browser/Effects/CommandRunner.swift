import BrowserModel
import Catalog
import Foundation
import Platform
import Support

/// Runs the user's own commands behind the list. They get no terminal, so they cannot spoil the screen.
final class CommandRunner {
    /// Enough of its output to hold the last line.
    private static let tailLength: Int = 2000

    private let news: Mailbox<Message>
    /// Has a member for each command with rows that no run has been given yet.
    private let starting: DispatchGroup = DispatchGroup()

    init(wakeUp: WakeUp) {
        news = Mailbox(waking: wakeUp)
    }

    func run(_ command: String, on indices: [RowIndex], of rows: NumberedRows) -> BrowserEvent {
        starting.enter()
        Thread.start("command") { [news, starting] in
            news.send(Self.run(command, on: indices[...], of: rows, whenAllHaveStarted: starting.leave))
        }
        return .news(.remark("running on \(Format.count(indices.count, "row")): \(command)"))
    }

    func takeEvents() -> [BrowserEvent] {
        news.takeAll().map(BrowserEvent.news)
    }

    /// A command goes on by itself after quitting, but only once it has begun.
    func waitUntilAllHaveStarted() {
        guard starting.wait(timeout: .now() + .seconds(1)) == .timedOut else { return }
        try? Descriptor.standardError.write("inview: waiting to give a command the rest of its rows\n")
        starting.wait()
    }

    /// As often as it takes for all the rows, or until it fails. Returns what to tell the user.
    private static func run(
        _ text: String, on indices: ArraySlice<RowIndex>, of rows: NumberedRows, whenAllHaveStarted: () -> Void
    ) -> Message {
        var rest = indices
        let last: (child: Child, output: Descriptor)
        do {
            defer { whenAllHaveStarted() }
            var run = try start(text, takingFrom: &rest, of: rows)
            while !rest.isEmpty, run.child.wait() == 0 { run = try start(text, takingFrom: &rest, of: rows) }
            last = run
        } catch {
            return .error("the command could not be run: \(error)")
        }

        let status = last.child.wait()
        let said = lastLine(of: last.output)
        guard status != 0 else { return .remark(said ?? "done for \(Format.count(indices.count, "row")): \(text)") }
        let leftOut = rest.isEmpty ? "" : ", and was not given the last \(Format.count(rest.count, "row"))"
        return .error("the command failed with status \(status)\(leftOut)" + (said.map { ": " + $0 } ?? ""))
    }

    private static func start(_ text: String, takingFrom rest: inout ArraySlice<RowIndex>, of rows: NumberedRows) throws
        -> (child: Child, output: Descriptor)
    {
        var command = UserCommand(text)
        for index in rest {
            guard try command.add(rowAt: index, of: rows) else { break }
        }
        // A file and not a pipe, which would break once inview has quit.
        let output = try Descriptor.temporaryFile()
        let child = try Child(
            command.arguments, environment: ProcessInfo.processInfo.environment.merging(command.variables) { $1 },
            streams: [.nothing, .descriptor(output), .descriptor(output)])
        rest = rest.dropFirst(command.rowCount)
        return (child, output)
    }

    private static func lastLine(of output: Descriptor) -> String? {
        guard let size = try? FileStatus(of: output).size else { return nil }
        guard let tail = try? output.read(at: max(0, size - tailLength), upTo: tailLength) else { return nil }
        return String(utf8: tail).split(whereSeparator: \.isNewline).last?.trimmed
    }
}
