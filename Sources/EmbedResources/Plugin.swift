import Foundation
import PackagePlugin

/// Compiles every file under Resources/ into the binary as a string literal.
@main
struct EmbedResources: BuildToolPlugin {
    func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
        let root = context.package.directoryURL
        let folder = root.appending(path: "Resources")
        let files = try FileManager.default.subpathsOfDirectory(atPath: folder.path).sorted()
            .map { folder.appending(path: $0) }.filter { !$0.pathExtension.isEmpty }
        let script = root.appending(path: "Sources/EmbedResources/embed.sh")
        let output = context.pluginWorkDirectoryURL.appending(path: "Files.swift")
        return [
            .buildCommand(
                displayName: "Embedding resources", executable: URL(filePath: "/bin/sh"),
                arguments: ([script, output] + files).map(\.path), inputFiles: [script] + files, outputFiles: [output])
        ]
    }
}
