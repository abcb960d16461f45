import Foundation
import Harness
import Platform
import Support
import Testing

struct FilesTests {
    let workspace: Workspace

    init() throws {
        workspace = try Workspace()
    }

    @Test func aFileIsReadToItsEnd() throws {
        let path = try workspace.write("long", [UInt8](repeating: 7, count: 200_000))
        #expect(try Files.read(path).count == 200_000)
    }

    @Test func onlyRegularFilesAreRead() throws {
        try #require(mkfifo(workspace.path("pipe"), 0o600) == 0)
        #expect(throws: Failure("not a regular file")) { try Files.read(workspace.path("pipe")) }
        #expect(throws: Failure("a folder")) { try Files.read(workspace.folder) }
        #expect(throws: Failure("no such file or directory")) { try Files.read(workspace.path("absent")) }
    }

    @Test func aNullInAPathDoesNotOpenAnotherFile() throws {
        let path = try workspace.write("secret", [1])
        #expect(throws: Failure("no such file or directory")) { try Files.read(path + "\0.jpg") }
    }

    @Test func aLinkToAFolderIsListedAsAFile() throws {
        try Files.makeFolder(workspace.path("folder"))
        try #require(symlink("folder", workspace.path("link")) == 0)
        let entries = try Files.entries(of: workspace.folder).sorted { $0.name < $1.name }
        #expect(entries.map(\.name) == ["folder", "link"])
        #expect(entries.map(\.isFolder) == [true, false])
    }

    @Test func missingParentsAreMadeWithTheSameMode() throws {
        try Files.makeFolder(workspace.path("a/b/c"), mode: 0o700)
        #expect(try FileStatus(path: workspace.path("a/b/c")).kind == .folder)
        #expect(try FileStatus(path: workspace.path("a")).permissions == 0o700)
    }

    @Test func aFileInAFoldersPlaceIsAnError() throws {
        let path = try workspace.write("taken", [1])
        #expect(throws: Failure("not a directory")) { try Files.makeFolder(path) }
    }

    @Test func pathsAreJoinedWithOneSlash() {
        #expect(Files.join("a", "b") == "a/b")
        #expect(Files.join("a/", "b") == "a/b")
        #expect(Files.join("", "b") == "b")
    }

    @Test func pathsComeApartAtTheLastSlashBeforeTheName() {
        #expect(Files.folder(of: "a/b/c") == "a/b")
        #expect(Files.folder(of: "a/b/") == "a")
        #expect(Files.folder(of: "/a") == "/")
        #expect(Files.folder(of: "a") == nil)
        #expect(Files.name(of: "a/b/") == "b")
        #expect(Files.name(of: "a/\u{301}b") == "\u{301}b")
    }

    @Test func anAbsolutePathLosesItsDotsButNotItsParents() {
        #expect(Files.absolute("/a//./b/../c/") == "/a/b/../c")
    }
}
