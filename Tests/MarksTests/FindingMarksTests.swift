import Catalog
import Harness
import Platform
import Testing

@testable import Marks

/// Rows are numbered from 1 here, as in the file.
struct FindingMarksTests {
    let workspace: Workspace
    var path: String { workspace.path("marks") }

    init() throws {
        workspace = try Workspace()
    }

    func mark(_ rows: Int..., in list: FakeList) throws {
        let run = try MarkingRun(path: path)
        run.marking.mark(rows.map { $0 - 1 })
        run.settle(on: list)
    }

    func open(_ list: FakeList, reading: ListReading = .whole) throws -> MarkingRun {
        let run = try MarkingRun(path: path)
        run.settle(on: list, reading: reading)
        return run
    }

    @Test(arguments: [
        (["a", "b"], 1, ["new", "b", "a"], 3),
        (["a Ann"], 1, ["a Anna"], 1),
        (["a Ann"], 1, ["a Other", "a Ann"], 2),
        ([" Ann"], 1, [" Bob", " Ann"], 2),
        // Twins, with one address and name.
        (["a", "a"], 2, ["new", "a", "a"], 3),
        (["old", "a", "a"], 2, ["a", "a"], 1),
        (["a", "b", "a", "b", "a"], 3, ["x", "y", "a", "b", "a", "b", "a"], 5),
        (["a", "b", "a"], 3, ["b", "a"], 2),
        (["a a 7", "a a 8"], 1, ["a a 8", "a a 7"], 2),
        (["a a 7", "a a 8", "a a 9"], 2, ["a a 8", "a a 9"], 1),
        (["a a 7", "a a 8"], 2, ["new", "a a 17", "a a 18"], 3),
        (["a Ann 7", "a Bob 8"], 2, ["new", "a one 7", "a two 8"], 3),
    ])
    func aMarkFollowsItsRow(before: [String], marked: Int, after: [String], expected: Int) throws {
        try mark(marked, in: FakeList(before))
        #expect(try open(FakeList(after)).marked == [expected])
        #expect(try open(FakeList(after)).marked == [expected])
    }

    @Test func aRowWithNoAddressIsNotTakenForAnother() throws {
        try mark(1, in: FakeList(" Ann"))
        #expect(try open(FakeList(" Bob")).marked == [])
    }

    @Test func aChangedListIsToldOfOnceAndLostMarksAreKept() throws {
        try mark(1, 2, in: FakeList("b", "gone"))
        let notice = "the list has changed: 1 mark moved with their pictures; 1 not in it any more, but kept"
        #expect(try open(FakeList("a", "b")).notices == [notice])
        #expect(try open(FakeList("a", "b", "gone")).marked == [2, 3])
        #expect(try open(FakeList("a", "b", "gone")).notices == [])
    }

    @Test func marksAppearAsTheirRowsAreReadAndThoseOfChangedRowsAtTheEnd() throws {
        try mark(1, 2, 4, in: FakeList("a", "b", "c", "d"))
        let run = try open(FakeList("a renamed", "c", "b"), reading: .underWay)
        #expect(run.marked == [3])
        run.settle(on: FakeList("a renamed", "c", "b", "d", "e"), reading: .underWay)
        #expect(run.marked == [3, 4])
        run.settle(on: FakeList("a renamed", "c", "b", "d", "e"))
        #expect(run.marked == [1, 3, 4])
    }

    @Test(arguments: ["inview-marks 1\n+\t3\ta\ta\n", "inview-marks 2\n+\t3\ta\ta\t2\n"])
    func aBrokenListMovesNoMarkToAnEarlierTwin(text: String) throws {
        try workspace.write("marks", text.utf8)
        let run = try open(FakeList("a", "b"), reading: .broken)
        #expect(run.marked == [])
        #expect(run.notices == ["1 mark kept for the rows that are missing"])
        #expect(
            run.journal.close(werePrinted: true).map(\.description) == [
                "1 mark not printed, but kept: the list is incomplete"
            ])
        #expect(workspace.read("marks") == text)
    }

    @Test func aListThatIsCutWithoutASignMovesNoMarkForGood() throws {
        try mark(3, in: FakeList("a", "b", "a"))
        try mark(2, in: FakeList("a", "b"))
        #expect(try open(FakeList("a", "b", "a")).marked == [2, 3])
    }

    @Test func aRowThatIsUnmarkedDoesNotGetTheMarkOfALostTwin() throws {
        try mark(1, 2, in: FakeList("a", "a"))
        do {
            let run = try open(FakeList("a"))
            run.marking.clear()
            run.settle(on: FakeList("a"))
        }
        #expect(try open(FakeList("a")).marked == [])
    }

    @Test func aRowThatIsMarkedAgainBeforeItsMarkIsFoundGivesNoneToItsTwin() throws {
        try workspace.write("marks", "inview-marks 1\n+\t3\ta\ta\n".utf8)
        let list = FakeList("a", "b", "new", "a")
        let run = try MarkingRun(path: path)
        run.marking.mark([3])
        run.settle(on: list, reading: .underWay)
        run.settle(on: list)
        #expect(run.marked == [4])
    }

    @Test func theMarkOfACopyThatIsGoneWaitsForItAndTakesNoOtherRecord() throws {
        try mark(1, 2, in: FakeList("a a 7", "a a 7", "a a 8"))
        #expect(try open(FakeList("a a 7", "b", "a a 8")).marked == [1])
        #expect(try open(FakeList("a a 7", "a a 7", "a a 8")).marked == [1, 2])
    }

    @Test(arguments: [[3], [0, 3]]) func clearingAndUndoingOnACutListLeavesTheFileAsItWas(marked: [Int]) throws {
        let whole = FakeList("a", "b", "c", "a")
        let cut = FakeList("a", "b", "c")
        do {
            let run = try MarkingRun(path: path)
            run.marking.mark(marked)
            run.settle(on: whole)
        }
        do {
            let run = try open(cut)
            run.marking.clear()
            run.settle(on: cut)
            run.marking.undo()
            run.settle(on: cut)
        }
        #expect(try open(whole).marked == marked.map { $0 + 1 })
    }

    @Test func unmarkingOnACutListSparesTheMarksOfOtherNames() throws {
        try mark(1, 3, in: FakeList("none lamp", "b", "none sofa"))
        let cut = FakeList("none lamp", "b")
        do {
            let run = try open(cut)
            run.marking.clear()
            run.settle(on: cut)
        }
        #expect(try open(cut).marked == [])
        #expect(try open(FakeList("none lamp", "b", "none sofa")).marked == [3])
    }

    @Test func aMarkThatFollowedOnlyItsAddressGoesBackWithItsRow() throws {
        let whole = FakeList("none lamp", "none sofa", "b")
        try mark(2, in: whole)
        #expect(try open(FakeList("none lamp", "b")).marked == [1])
        #expect(try open(whole).marked == [2])
    }

    @Test func anEditedRowThatWasMarkedAgainGivesItsOldMarkToNoOther() throws {
        try mark(1, in: FakeList("none lamp 7", "none sofa 8"))
        do {
            let run = try open(FakeList("none lamp 17"), reading: .broken)
            run.marking.mark([0])
            run.settle(on: FakeList("none lamp 17"), reading: .broken)
        }
        #expect(try open(FakeList("none lamp 17", "none sofa 8")).marked == [1])
    }

    @Test func aMarkOfVersionOneGoesToTheNearestTwin() throws {
        try workspace.write("marks", "inview-marks 1\n+\t4\ta\ta\n".utf8)
        #expect(try open(FakeList("new", "a", "b", "c", "a")).marked == [5])
    }

    @Test(arguments: [0, 60_000]) func aTwinOfVersionOneIsToldApartOnceItHasBeenOpened(rowsBelow: Int) throws {
        let below = Array(repeating: FakeList.row(address: "b", name: "b", picture: .web("b")), count: rowsBelow)
        let twin = FakeList.row(address: "a", name: "a", picture: .web("a"))
        try workspace.write("marks", "inview-marks 1\n+\t2\ta\ta\n".utf8)
        #expect(try open(FakeList(rows: [twin, twin] + below)).marked == [2])
        #expect(try open(FakeList("new", "a", "a")).marked == [3])
    }

    @Test func thePositionFollowsItsRow() throws {
        try workspace.write("marks", "inview-marks 1\n@\t1\tb\tb\n".utf8)
        #expect(try open(FakeList("a", "b")).position == 1)
    }

    @Test func rowsThatAreNotHereYetAreFetched() throws {
        try mark(1, in: FakeList("a"))
        #expect(try open(FakeList("new", "a", whereabouts: .toBeFetched)).marked == [2])
    }

    @Test func marksThatCannotBeLookedForAreKeptAndReported() throws {
        try mark(1, in: FakeList("a"))
        let before = workspace.read("marks")
        let run = try open(FakeList("a", whereabouts: .unreachable))
        #expect(run.notices == ["not all the marks were restored: no route"])
        #expect(run.journal.close(werePrinted: true).map(\.description) == ["1 mark not printed, but kept: no route"])
        #expect(workspace.read("marks") == before)
    }

    @Test func marksWithNoRowAreCounted() throws {
        try mark(1, 2, in: FakeList("a", "gone"))
        let found = try MarkedRows(in: FakeList("new", "a"), isWhole: true, accordingTo: Files.read(path))
        #expect(Array(found.marks.rows) == [1])
        #expect(found.notFoundCount == 1)
    }

    @Test func aFileIsRememberedByItsAbsolutePath() throws {
        let list = FakeList(rows: [FakeList.row(address: "a.png", name: "a", picture: .file("/photos/./a.png"))])
        #expect(try RowTexts(0, in: list).address == "/photos/a.png")
    }

    @Test func aNameCannotBreakItsLine() throws {
        #expect(try RowTexts(0, in: FakeList("a one\ttwo\nthree")).name == "one two three")
    }

    @Test func aVeryLongAddressIsRememberedByItsDigest() throws {
        let longest = String(repeating: "x", count: 2000)
        #expect(try RowTexts(0, in: FakeList(longest)).address == longest)
        #expect(try RowTexts(0, in: FakeList(longest + "x")).address == "9f2c9dcddb048a0b2baf27b3fec5efb4")
    }
}
