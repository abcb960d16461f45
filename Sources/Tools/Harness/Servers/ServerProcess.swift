import Platform
import Support

/// A server that lives as long as this object, and never longer than this process, however that ends.
package final class ServerProcess {
    /// A shell starts the server and waits for a line. The end of this process ends its input, which does as well.
    private static let keeper: String = #""$@" & read -r line; kill -KILL $!; wait"#

    private let shell: Child
    private let lifeline: Descriptor

    /// Returns once the server listens, which it shows by writing `pidFile`. Both files are in the workspace.
    init(_ command: [String], in workspace: Workspace, pidFile: String, errorFile: String) throws {
        let pipe = try Descriptor.pipe()
        lifeline = pipe.writing
        shell = try Child(
            ["sh", "-c", Self.keeper, "sh"] + command, environment: workspace.environment,
            streams: [.descriptor(pipe.reading), .nothing, .nothing])
        try waitUntil("\(command[0]) starts: \(workspace.read(errorFile))") { Files.exists(workspace.path(pidFile)) }
    }

    deinit {
        try? lifeline.write("\n")
        shell.wait()
    }

    package static func freePort() throws -> Int {
        // The listener closes at once, and leaves a port that is free.
        try LoopbackListener().port
    }
}
