import Harness
import Platform

/// Running the release binary in the site's workspace.
extension TestSite {
    /// The names in the workspace's `out`, without the manifest.
    var savedFiles: [String] {
        guard let entries = try? Files.entries(of: workspace.path("out")) else { return [] }
        return entries.map(\.name).filter { $0 != ".inview-manifest" }.sorted()
    }

    func browse(
        _ arguments: String..., columns: Int = 120, rows: Int = 40, environment: [String: String] = [:],
        as personality: Personality = .plain
    ) throws -> TerminalSession {
        try TerminalSession(
            [Workspace.binary] + arguments, in: workspace, columns: columns, rows: rows, environment: environment,
            personality: personality)
    }

    /// Saves these lines of a list into the workspace's `out`.
    func save(_ lines: [String], _ options: String..., environment: [String: String] = [:]) throws -> Workspace.Run {
        let list = try workspace.write("list.txt", lines: lines)
        return try workspace.inview(["save", list, "--to", workspace.path("out")] + options, environment: environment)
    }
}
