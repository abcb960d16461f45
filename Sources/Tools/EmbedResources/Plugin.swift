import Foundation
import PackagePlugin

/// Compiles Resources/, and the source that the lessons show and hand out, into the binary as string literals.
@main
struct EmbedResources: BuildToolPlugin {
    private static let folders: [String] = [
        "Resources", "Sources/Teaching/Checking", "Sources/Teaching/Course", "Sources/Teaching/SlowServer",
        "Sources/ViewportKit",
    ]
    private static let fileEndings: Set<String> = ["md", "swift", "txt"]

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
