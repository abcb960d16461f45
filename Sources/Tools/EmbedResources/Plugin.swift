import Foundation
import PackagePlugin

/// Compiles the files under Resources/, and the lessons' own source, into the binary as a string literal.
@main
struct EmbedResources: BuildToolPlugin {
    func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
        let root = context.package.directoryURL
        let files = try ["Resources", "Sources/Teaching/Lessons/Code"].map { root.appending(path: $0) }.flatMap {
            folder in
            try FileManager.default.subpathsOfDirectory(atPath: folder.path).sorted()
                .map { folder.appending(path: $0) }.filter { ["txt", "swift"].contains($0.pathExtension) }
        }
        let script = root.appending(path: "Sources/Tools/EmbedResources/embed.sh")
        let output = context.pluginWorkDirectoryURL.appending(path: "Files.swift")
        return [
            .buildCommand(
                displayName: "Embedding resources", executable: URL(filePath: "/bin/sh"),
                arguments: ([script, output] + files).map(\.path), inputFiles: [script] + files, outputFiles: [output])
        ]
    }
}
