import Foundation
import Platform
import Support

/// A temporary home for runs of the real binary. It goes when the last reference does.
package final class Workspace: Sendable {
    package struct Run {
        package let status: Int32
        package let bytes: [UInt8]
        package let errors: String

        package var output: String { String(utf8: bytes) }
        package var lines: [String] { output.split(separator: "\n").map(String.init) }
    }

    package static let checkout: String = URL(filePath: #filePath + "/../../../..").standardized.path
    package static let binary: String = checkout + "/.build/release/inview"

    package let folder: String = NSTemporaryDirectory() + "inview-" + UUID().uuidString.prefix(8)

    package init() throws {
        try Files.makeFolder(folder)
    }

    deinit {
        try? FileManager.default.removeItem(atPath: folder)
    }

    /// Nothing of the user's own gets in, proxies least of all.
    package var environment: [String: String] {
        [
            "HOME": folder, "LANG": "C.UTF-8", "TERM": "xterm-256color", "COLORTERM": "truecolor",
            "PATH": "\(folder)/bin:\(System.variable("PATH") ?? "/usr/bin:/bin"):/usr/sbin",
        ]
    }

    package func path(_ name: String) -> String { Files.join(folder, name) }

    @discardableResult
    package func write(_ name: String, _ bytes: some Sequence<UInt8>, mode: mode_t = 0o666) throws -> String {
        try Files.makeFolder(Files.folder(of: path(name)) ?? folder)
        try Descriptor(path: path(name), flags: O_WRONLY | O_CREAT | O_TRUNC, mode: mode).write(Array(bytes))
        return path(name)
    }

    @discardableResult
    package func write(_ name: String, lines: some Sequence<String>) throws -> String {
        try write(name, lines.lazy.flatMap { ($0 + "\n").utf8 })
    }

    package func read(_ name: String) -> String {
        String(utf8: (try? Files.read(path(name))) ?? [])
    }

    /// Runs inview without a terminal.
    package func inview(_ arguments: [String], input: [UInt8] = [], environment: [String: String] = [:]) throws -> Run {
        try run([Self.binary] + arguments, input: input, environment: environment)
    }

    @discardableResult
    package func run(_ command: [String], input: [UInt8] = [], environment more: [String: String] = [:]) throws -> Run {
        let streams = try (0..<3).map { _ in try Descriptor.memoryFile() }
        try streams[0].write(input)
        lseek(streams[0].number, 0, SEEK_SET)
        let child = try Child(
            command, environment: environment.merging(more) { $1 }, streams: streams.map { .descriptor($0) })
        defer { child.send(SIGKILL) }
        try waitUntil("\(command[0]) ends", patience: 300) { child.exitStatus != nil }
        for stream in streams { lseek(stream.number, 0, SEEK_SET) }
        return Run(
            status: child.wait(), bytes: try streams[1].readToEnd(), errors: String(utf8: try streams[2].readToEnd()))
    }
}

/// Generous, for a busy machine. `INVIEW_TEST_PATIENCE` shortens it while a test is being written.
package let usualPatience: Seconds = System.variable("INVIEW_TEST_PATIENCE").flatMap(Seconds.init) ?? 60

/// Returns as soon as the condition holds. The patience is only there so that a broken test ends.
package func waitUntil(
    _ what: @autoclosure () -> String, patience: Seconds = usualPatience, _ condition: () throws -> Bool
) throws {
    let deadline = Uptime.now + patience
    while try !condition() {
        guard Uptime.now < deadline else { throw Failure("gave up waiting until \(what())") }
        Poll.wait(until: Uptime.now + 0.001)
    }
}
