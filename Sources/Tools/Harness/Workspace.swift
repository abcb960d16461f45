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
    /// `INVIEW_BINARY` gives the whole path of another, such as an earlier release to compare with.
    package static let binary: String = System.variable("INVIEW_BINARY") ?? checkout + "/.build/release/inview"
    /// The slowest command is a benchmark's, and takes well under a minute.
    private static let commandPatience: Seconds = 300

    package let folder: String = NSTemporaryDirectory() + "inview-" + UUID().uuidString.prefix(8)

    package init() throws {
        try Files.makeFolder(folder)
    }

    deinit {
        try? FileManager.default.removeItem(atPath: folder)
    }

    /// Nothing of the user's own gets in, proxies least of all.
    package var environment: [String: String] {
        let systemPath = System.variable("PATH") ?? "/usr/bin:/bin"
        return [
            "HOME": folder,
            "LANG": "C.UTF-8",
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "PATH": "\(folder)/bin:\(systemPath):/usr/sbin",
        ]
    }

    func environment(overriddenBy changes: [String: String]) -> [String: String] {
        environment.merging(changes) { _, changed in changed }
    }

    package func path(_ name: String) -> String { Files.join(folder, name) }

    /// Returns the file's path.
    @discardableResult
    package func write(_ name: String, _ bytes: some Sequence<UInt8>, mode: mode_t = 0o666) throws -> String {
        let filePath = path(name)
        try Files.makeFolder(Files.folder(of: filePath) ?? folder)
        let file = try Descriptor(path: filePath, flags: O_WRONLY | O_CREAT | O_TRUNC, mode: mode)
        try file.write(Array(bytes))
        return filePath
    }

    @discardableResult
    package func write(_ name: String, lines: some Sequence<String>) throws -> String {
        var text = ""
        for line in lines {
            text += line
            text += "\n"
        }
        return try write(name, text.utf8)
    }

    /// Empty if the file is not there yet, so that a test can wait for what it will hold.
    package func read(_ name: String) -> String {
        guard let bytes = try? Files.read(path(name)) else { return "" }
        return String(utf8: bytes)
    }

    /// Runs inview without a terminal.
    package func inview(_ arguments: [String], input: [UInt8] = [], environment: [String: String] = [:]) throws -> Run {
        try run([Self.binary] + arguments, input: input, environment: environment)
    }

    /// Throws what the command said, if it fails.
    package func runToSuccess(_ command: [String]) throws {
        let result = try run(command)
        guard result.status == 0 else { throw Failure("\(command[0]) failed: \(result.errors)") }
    }

    @discardableResult
    package func run(_ command: [String], input: [UInt8] = [], environment more: [String: String] = [:]) throws -> Run {
        let inputFile = try Descriptor.temporaryFile()
        let outputFile = try Descriptor.temporaryFile()
        let errorFile = try Descriptor.temporaryFile()
        try inputFile.write(input)
        inputFile.rewind()
        let child = try Child(
            command, environment: environment(overriddenBy: more),
            streams: [.descriptor(inputFile), .descriptor(outputFile), .descriptor(errorFile)])
        defer { child.send(SIGKILL) }
        try waitUntil("\(command[0]) ends", patience: Self.commandPatience) { child.exitStatus != nil }
        return Run(
            status: child.wait(), bytes: try outputFile.readFromStart(),
            errors: String(utf8: try errorFile.readFromStart()))
    }
}
