import Foundation
import Harness
import Platform
import Support
import Testing

/// ViewportKit, as someone else's package meets it.
struct LibraryTests {
    /// The fenced blocks of its page, in order: the manifest's lines, the example, and what that prints.
    func blocks() throws -> [String] {
        let page = String(utf8: try Files.read(Workspace.checkout + "/docs/viewportkit.md"))
        return page.matches(of: /(?s)```\w+\n(.*?)```/).map { String($0.1) }
    }

    func run(_ command: [String], in workspace: Workspace) throws -> Workspace.Run {
        // pkg-config finds nothing, as on a machine without the C libraries.
        let run = try workspace.run(command, environment: ["PKG_CONFIG_LIBDIR": workspace.path("nothing")])
        try #require(run.status == 0, "\(run.output)\(run.errors)")
        return run
    }

    @Test func theExampleInTheDocsBuildsFromAGitURLWithNoOtherModuleAndPrintsWhatTheySay() throws {
        let blocks = try blocks()
        try #require(blocks.count == 3)
        let workspace = try Workspace()
        let repository = workspace.path("inview.git")
        try Files.makeFolder(repository)
        for name in ["Package.swift", "Resources", "Sources", "Tests"] {
            try FileManager.default.copyItem(atPath: Workspace.checkout + "/" + name, toPath: repository + "/" + name)
        }
        let git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for command in [["init", "-b", "main"], ["add", "."], ["commit", "-m", "All of it"]] {
            _ = try run(git + command, in: workspace)
        }

        let dependency = blocks[0].replacing("URL-OF-THIS-REPOSITORY", with: "file://" + workspace.folder)
        try workspace.write(
            "list/Package.swift",
            lines: [
                "// swift-tools-version: 6.0", "import PackageDescription",
                "let package = Package(name: \"List\", \(dependency))",
            ])
        try workspace.write("list/Sources/List/main.swift", blocks[1].utf8)
        let build = try run(["swift", "build", "--package-path", workspace.path("list")], in: workspace)
        // SwiftPM reads the pkg-config files of libraries that it does not build with, and newer ones have -pthread.
        let lines = (build.output + build.errors).split(separator: "\n").filter { !$0.contains("prohibited flag") }
        #expect(lines.filter { $0.contains("warning") } == [])
        let modules = try Files.entries(of: workspace.path("list/.build/debug/Modules")).map(\.name)
        #expect(
            modules.filter { $0.hasSuffix(".swiftmodule") }.sorted() == ["List.swiftmodule", "ViewportKit.swiftmodule"])

        // Whether the first rows began before the scroll is up to the machine. That they gave up their slots is not.
        func results(in output: String) -> [Substring] {
            output.split(separator: "\n").filter { !$0.hasPrefix("hung up on row ") }.sorted()
        }
        let printed = try run([workspace.path("list/.build/debug/List")], in: workspace).output
        #expect(results(in: printed) == results(in: blocks[2]))
    }
}
