import Harness
import Platform
import Testing

struct DraftFileTests {
    let workspace: Workspace

    init() throws {
        workspace = try Workspace()
    }

    func names() throws -> [String] {
        try Files.entries(of: workspace.folder).map(\.name).sorted()
    }

    func draft(_ text: String) throws -> DraftFile {
        try DraftFile(in: workspace.folder, holding: Array(text.utf8))
    }

    @Test func aDraftThatIsDroppedLeavesNothing() throws {
        _ = try draft("lost")
        #expect(try names() == [])
    }

    @Test func aPublishedDraftHoldsItsPartsAndHasItsMode() throws {
        let draft = try DraftFile(in: workspace.folder, holding: [1, 2], [3], mode: 0o600)
        #expect(try draft.publish(as: "file"))
        #expect(try Files.read(workspace.path("file")) == [1, 2, 3])
        #expect(try FileStatus(path: workspace.path("file")).permissions == 0o600)
    }

    @Test func publishingNeverOverwritesAndCanTryAnotherName() throws {
        try workspace.write("taken", "old".utf8)
        let draft = try draft("new")
        #expect(try draft.publish(as: "taken") == false)
        #expect(try draft.publish(as: "free"))
        #expect(workspace.read("taken") == "old")
        #expect(workspace.read("free") == "new")
    }

    @Test(arguments: [false, true]) func replacingLeavesOnlyTheNewFile(durably: Bool) throws {
        try draft("first").replace("file", durably: durably)
        try draft("second").replace("file", durably: durably)
        #expect(workspace.read("file") == "second")
        #expect(try names() == ["file"])
    }

    @Test func aReplacementThatFailsLeavesNothing() throws {
        try Files.makeFolder(workspace.path("folder"))
        #expect(throws: (any Error).self) { try draft("new").replace("folder") }
        #expect(try names() == ["folder"])
    }
}
