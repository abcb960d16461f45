import Foundation
import PackagePlugin

/// Compiles the files under Resources/, and the lessons' own source, into the binary as a string literal.
@main
struct EmbedResources: BuildToolPlugin {
    private static let folders: [String] = ["Resources", "Sources/Teaching/Lessons/Code"]
    private static let fileEndings: Set<String> = ["txt", "swift"]

    func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
        let root = context.package.directoryURL
        let files = try Self.folders.flatMap { try filesToEmbed(in: root.appending(path: $0)) }
        let script = root.appending(path: "Sources/Tools/EmbedResources/embed.sh")
        let output = context.pluginWorkDirectoryURL.appending(path: "Files.swift")
        let command = Command.buildCommand(
            displayName: "Embedding resources",
            executable: URL(filePath: "/bin/sh"),
            arguments: [script.path, output.path] + files.map(\.path),
            inputFiles: [script] + files,
            outputFiles: [output])
        return [command]
    }

    /// Sorted, so that every build makes the same file.
    private func filesToEmbed(in folder: URL) throws -> [URL] {
        let names = try FileManager.default.subpathsOfDirectory(atPath: folder.path).sorted()
        let files = names.map { folder.appending(path: $0) }
        return files.filter { Self.fileEndings.contains($0.pathExtension) }
    }
}
