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
        #expect(keeper.close(werePrinted: false) == [])
    }

    @Test func anUnmarkThatComesWithItsRestorationReachesTheFile() throws {
        let keeper = try keeper(ofFileHolding: "inview-marks 1\n+\t1\ta\ta\n")
        keeper.show([], of: list)
        #expect(
            keeper.takeNews() == [
                .view(SavedView()), .restored(MarkSet(RowSet([0])), position: nil), .restorationEnded(notice: nil),
            ])
        let changes: [MarkChange] = [.restored(MarkSet(RowSet([0]))), .edited(MarkEdit(unmarked: [0]))]
        keeper.keep(MarksUpdate(changes: changes, position: nil, rows: list, reading: .whole))
        #expect(keeper.close(werePrinted: true) == [])
        #expect(workspace.read("marks") == "inview-marks 2\n")
    }

    @Test func marksBeyondWhatWasReadAreReportedAsNotPrinted() throws {
        let keeper = try keeper(ofFileHolding: "inview-marks 1\n+\t3\tc\tc\n")
        keeper.show([], of: FakeList("a"), reading: .underWay)
        let expected = Failure("1 mark not printed, but kept: the list was still being read")
        #expect(keeper.close(werePrinted: true) == [expected])
    }

    @Test func aLargeFileIsReadInTheBackgroundAndLeftAloneIfDamaged() throws {
        let text =
            "inview-marks 1\n" + String(repeating: "+\t1\ta\t\(String(repeating: "n", count: 999))\n", count: 2000)
            + "?\n"
        let keeper = try keeper(ofFileHolding: text)
        keeper.show([1], of: list)
        #expect(
            keeper.takeNews() == [
                .refused(Failure("line 2002 is damaged; mend or delete it").about(workspace.path("marks")))
            ])
        _ = keeper.close(werePrinted: false)
        #expect(workspace.read("marks").utf8.count == text.utf8.count)
    }

    @Test func movingAboutMakesNoFile() throws {
        try keeperWithNoFile().show([], at: 2, of: list)
        #expect(!Files.exists(workspace.path("kept")))
    }

    @Test func printedMarksAreForgotten() throws {
        let keeper = try keeperWithNoFile()
        keeper.show([1], of: list)
        #expect(try keptFileCount() == 1)
        #expect(keeper.close(werePrinted: true) == [])
        #expect(try keptFileCount() == 0)
    }

    @Test func unprintedMarksAreOfferedToTheNextRun() throws {
        try leaveBehind([0, 2])
        let keeper = try keeperWithNoFile()
        keeper.show([], of: list)
        #expect(keeper.takeNews() == [.offer(count: 2)])
        keeper.answerOffer(restoring: true)
        keeper.waitForDisk()
        #expect(
            keeper.takeNews() == [
                .view(SavedView()), .restored(MarkSet(RowSet([0, 2])), position: nil), .restorationEnded(notice: nil),
            ])
        #expect(try keptFileCount() == 1)
    }

    @Test func anOfferThatIsTakenUpJoinsTheMarksMadeMeanwhile() throws {
        try leaveBehind([0, 2])
        do {
            let keeper = try keeperWithNoFile()
            keeper.show([0, 1], of: list)
            keeper.answerOffer(restoring: true)
            #expect(keeper.close(werePrinted: false) == [])
        }
        let name = try #require(Files.entries(of: workspace.path("kept")).first?.name)
        #expect(workspace.read("kept/" + name) == "inview-marks 2\n+\t1\ta\ta\t1\n+\t2\tb\tb\t1\n+\t3\tc\tc\t1\n")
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
    fileprivate func show(_ marks: [Int], at position: Int? = nil, of list: FakeList, reading: ListReading = .whole) {
        let change = MarkChange.edited(MarkEdit(marked: marks.map(UInt32.init)))
        keep(MarksUpdate(changes: [change], position: position, rows: list, reading: reading))
        waitForDisk()
    }
}
