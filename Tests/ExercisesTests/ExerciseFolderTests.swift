import Harness
import Lessons
import Platform
import Support
import Testing

@testable import Exercises

struct ExerciseFolderTests {
    static let cancel = "set/Exercises/cancel/Cancel.swift"
    static let tasks = "set/Exercises/tasks/Tasks.swift"

    let workspace: Workspace
    let folder: ExerciseFolder

    init() throws {
        workspace = try Workspace()
        folder = ExerciseFolder(path: workspace.path("set"))
    }

    @Test(arguments: [Version.broken, .mended])
    func whatIsHandedOutIsWhatTheLessonShows(version: Version) throws {
        #expect(try folder.write(version) == [])
        for lesson in Lesson.all {
            #expect(workspace.read("set/" + lesson.exercisePath).hasSuffix("\n\n" + lesson.code(of: version).text))
        }
    }

    @Test func aSecondRunKeepsEveryChangeAndBringsBackWhatWasDeleted() throws {
        _ = try folder.write(.broken)
        try workspace.write(Self.cancel, "mine".utf8)
        try workspace.write("set/README.md", "my notes".utf8)
        try workspace.runToSuccess(["rm", workspace.path(Self.tasks)])
        _ = try folder.write(.broken)
        #expect(workspace.read(Self.cancel) == "mine")
        #expect(workspace.read("set/README.md") == "my notes")
        #expect(workspace.read(Self.tasks).contains("func loadRows"))
    }

    @Test func solutionsReplaceOnlyFilesThatAreAsTheyWereHandedOut() throws {
        _ = try folder.write(.broken)
        let mine = workspace.read(Self.cancel) + " "
        try workspace.write(Self.cancel, mine.utf8)
        #expect(try folder.write(.mended) == [workspace.path(Self.cancel)])
        #expect(workspace.read(Self.cancel) == mine)
        #expect(workspace.read(Self.tasks).contains("onCancel"))
        _ = try folder.write(.broken)
        #expect(workspace.read(Self.tasks).contains("onCancel"))
    }

    @Test(arguments: [
        ("// swift-tools-version: 6.0", "another Swift package"), ("// inview-exercises 2", "later inview"),
    ])
    func someoneElsesPackageIsLeftAlone(manifest: String, words: String) throws {
        try workspace.write("set/Package.swift", lines: [manifest])
        let failure = #expect(throws: Failure.self) { try folder.write(.broken) }
        #expect(failure?.description.contains(words) == true)
        #expect(try Files.entries(of: folder.path).map(\.name) == ["Package.swift"])
    }

    @Test func aManifestSavedWithCarriageReturnsIsStillOurs() throws {
        _ = try folder.write(.broken)
        try workspace.write("set/Package.swift", workspace.read("set/Package.swift").replacing("\n", with: "\r\n").utf8)
        #expect(try folder.write(.broken) == [])
    }

    @Test func theCompilersErrorsLoseTheirColoursRepeatsAndWarnings() {
        let error = [
            "/set/A.swift:2:5: \u{1B}[1;31merror: \u{1B}[0mno such thing", " 2 | let a = b", "   |     `- error",
        ]
        let output = ["Building for debugging...", "[1/3] Compiling", "/set/A.swift:1:1: warning: unused", " 1 | x"]
        let entries = CompilerErrors(in: output + error + error, root: "/set").entries
        #expect(entries.map(\.message) == ["A.swift:2:5: error: no such thing"])
        #expect(entries.map(\.excerpt.count) == [2])
    }

    @Test func aFailureOutsideTheCodeIsShownWhole() {
        let entries = CompilerErrors(
            in: ["[2/3] Linking", "ld: cannot find crt1.o", "error: link failed"], root: "/set"
        ).entries
        #expect(entries.map(\.message) == ["ld: cannot find crt1.o", "error: link failed"])
    }
}
