import Catalog
import Formats
import Harness
import Platform
import Support
import Testing

@testable import Marks

struct MarkKeeperTests {
    let workspace: Workspace
    let list = FakeList("a", "b", "c")

    init() throws {
        workspace = try Workspace()
    }

    private func keeper(ofFileHolding text: String) throws -> MarkKeeper {
        try MarkKeeper(home: .usersFile(path: workspace.write("marks", text.utf8)), wakeUp: WakeUp())
    }

    private func keeperWithNoFile(of address: String = "http://list") throws -> MarkKeeper {
        try MarkKeeper(home: .stateFolder(workspace.path("kept"), sources: [.web(address)]), wakeUp: WakeUp())
    }

    private func keptFileCount() throws -> Int {
        try Files.entries(of: workspace.path("kept")).count
    }

    /// Marks some rows and quits without printing them.
    private func leaveBehind(_ rows: [Int]) throws {
        let keeper = try keeperWithNoFile()
        keeper.show(rows, of: list)
        #expect(keeper.close(werePrinted: false) == nil)
    }

    @Test func onlyWhatHasChangedIsAppended() throws {
        let keeper = try keeper(ofFileHolding: "")
        keeper.show([0, 1], at: 1, of: list)
        keeper.show([1, 2], at: 1, of: list)
        #expect(
            workspace.read("marks") == "inview-marks 1\n+\t1\ta\ta\n+\t2\tb\tb\n@\t2\tb\tb\n-\t1\ta\ta\n+\t3\tc\tc\n")
    }

    @Test func closingTidiesTheUsersFile() throws {
        let keeper = try keeper(ofFileHolding: "")
        keeper.show([0, 2], at: 0, of: list)
        keeper.show([2], at: 1, of: list)
        #expect(keeper.close(werePrinted: true) == nil)
        #expect(workspace.read("marks") == "inview-marks 1\n+\t3\tc\tc\n@\t2\tb\tb\n")
    }

    @Test func marksComeBackAsTheirRowsAreRead() throws {
        let keeper = try keeper(ofFileHolding: "inview-marks 1\n+\t1\ta\ta\n+\t3\tc\tc\n@\t2\tb\tb\n")
        keeper.show([], of: FakeList("a"), isWhole: false)
        #expect(keeper.takeNews() == [.restored(RowSet([0]), position: nil)])
        keeper.show([0], of: list)
        #expect(keeper.takeNews() == [.restored(RowSet([2]), position: 1)])
    }

    @Test func aChangedListIsToldOfAndLostMarksAreKept() throws {
        let keeper = try keeper(ofFileHolding: "inview-marks 1\n+\t1\tb\tb\n+\t9\tgone\tgone\n")
        keeper.show([], of: list)
        let notice = "the list has changed: 1 mark moved with their pictures; 1 not in it any more, but kept"
        #expect(keeper.takeNews() == [.restored(RowSet([1]), position: nil), .notice(notice)])
        #expect(keeper.close(werePrinted: false) == nil)
        #expect(workspace.read("marks") == "inview-marks 1\n+\t2\tb\tb\n+\t9\tgone\tgone\n")
    }

    @Test func marksBeyondWhatWasReadAreReportedAsNotPrinted() throws {
        let keeper = try keeper(ofFileHolding: "inview-marks 1\n+\t3\tc\tc\n")
        keeper.show([], of: FakeList("a"), isWhole: false)
        let expected = Failure("1 mark not printed, but kept: the list was still being read")
        #expect(keeper.close(werePrinted: true) == expected)
    }

    @Test func aFailureIsToldOnceAndTheMarksAreWrittenWhenItEnds() throws {
        let keeper = try keeper(ofFileHolding: "")
        let unreachable = FakeList("a", "b", "c", whereabouts: .unreachable)
        keeper.show([0], of: unreachable)
        keeper.show([0, 1], of: unreachable)
        #expect(keeper.takeNews() == [.notice("the marks cannot be kept on disk: no route")])
        keeper.show([0, 1], of: list)
        #expect(keeper.close(werePrinted: false) == nil)
        #expect(workspace.read("marks") == "inview-marks 1\n+\t1\ta\ta\n+\t2\tb\tb\n")
    }

    @Test func movingAboutMakesNoFile() throws {
        try keeperWithNoFile().show([], at: 2, of: list)
        #expect(!Files.exists(workspace.path("kept")))
    }

    @Test func printedMarksAreForgotten() throws {
        let keeper = try keeperWithNoFile()
        keeper.show([1], of: list)
        #expect(try keptFileCount() == 1)
        #expect(keeper.close(werePrinted: true) == nil)
        #expect(try keptFileCount() == 0)
    }

    @Test func unprintedMarksAreOfferedToTheNextRun() throws {
        try leaveBehind([0, 2])
        let keeper = try keeperWithNoFile()
        keeper.show([], of: list)
        #expect(keeper.takeNews() == [.offer(count: 2)])
        keeper.answerOffer(restoring: true)
        keeper.waitForDisk()
        #expect(keeper.takeNews() == [.restored(RowSet([0, 2]), position: nil)])
        #expect(try keptFileCount() == 1)
    }

    @Test func aDeclinedOfferIsDeleted() throws {
        try leaveBehind([0])
        let keeper = try keeperWithNoFile()
        keeper.show([], of: list)
        keeper.answerOffer(restoring: false)
        keeper.waitForDisk()
        #expect(try keptFileCount() == 0)
    }

    @Test func anotherListsMarksAreNotOffered() throws {
        try leaveBehind([0])
        let keeper = try keeperWithNoFile(of: "http://other")
        keeper.show([], of: list)
        #expect(keeper.takeNews() == [])
    }
}

extension MarkKeeper {
    fileprivate func show(_ marks: [Int], at position: Int? = nil, of list: FakeList, isWhole: Bool = true) {
        keep(Snapshot(marks: RowSet(marks), position: position, table: list, isWhole: isWhole))
        waitForDisk()
    }
}
