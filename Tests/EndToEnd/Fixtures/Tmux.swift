import Harness
import Support

/// A private tmux server with one shell in it.
final class Tmux {
    private let workspace: Workspace

    init(in workspace: Workspace, columns: Int = 120, rows: Int = 40) throws {
        self.workspace = workspace
        // A history would be written as the workspace is removed, and leave it behind.
        let shell = "env PS1='ready>' HISTFILE=/dev/null bash --norc"
        try run("-f", "/dev/null", "new-session", "-d", "-x", "\(columns)", "-y", "\(rows)", shell)
        try wait(for: "ready>")
    }

    deinit {
        _ = try? run("kill-server")
    }

    /// Returns what the tmux command prints.
    @discardableResult
    func run(_ arguments: String...) throws -> String {
        let run = try workspace.run(["tmux", "-u", "-S", workspace.path("tmux")] + arguments)
        guard run.status == 0 else { throw Failure("tmux \(arguments) failed: \(run.errors)") }
        return run.output
    }

    func type(_ line: String) throws {
        try run("send-keys", line, "Enter")
    }

    func wait(for text: String) throws {
        var screen = ""
        try waitUntil("tmux shows \(text):\n\(screen)") {
            screen = try run("capture-pane", "-p")
            return screen.contains(text)
        }
    }
}
