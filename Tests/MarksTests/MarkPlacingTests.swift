import Testing

@testable import Marks

struct MarkPlacingTests {
    let ann = Mark(index: 0, address: "a", name: "Ann")
    let bob = Mark(index: 1, address: "b", name: "Bob")

    @Test func marksFollowRowsThatHaveMoved() throws {
        let places = try Mark.place([ann, bob], in: FakeList("new", "b Bob", "a Ann"), isWhole: true)
        #expect(places == [ann: 2, bob: 1])
    }

    @Test func aMovedRowIsNotLookedForUntilTheListIsWhole() throws {
        let places = try Mark.place([ann, bob], in: FakeList("new", "b Bob", "a Ann"), isWhole: false)
        #expect(places == [bob: 1])
    }

    @Test func aRenamedRowKeepsItsMark() throws {
        #expect(try Mark.place([ann], in: FakeList("a Anna"), isWhole: true) == [ann: 0])
    }

    @Test func ofTwoRowsWithOneAddressTheOneWithTheNameGetsTheMark() throws {
        #expect(try Mark.place([ann], in: FakeList("a Other", "a Ann"), isWhole: true) == [ann: 1])
    }

    @Test func duplicatesGetARowEachInTheirOrder() throws {
        let twin = Mark(index: 1, address: "a", name: "Ann")
        let places = try Mark.place([ann, twin], in: FakeList("x", "y", "a Ann", "a Ann", "a Ann"), isWhole: true)
        #expect(places == [ann: 2, twin: 3])
    }

    @Test func aRowThatHasItsOwnMarkGetsNoOther() throws {
        let twin = Mark(index: 5, address: "a", name: "Ann")
        #expect(try Mark.place([ann, twin], in: FakeList("a Ann"), isWhole: true) == [ann: 0])
    }

    @Test func rowsWithNoAddressAreKnownOnlyByName() throws {
        let blank = Mark(index: 0, address: "", name: "Ann")
        #expect(try Mark.place([blank], in: FakeList(" Bob"), isWhole: true) == [:])
        #expect(try Mark.place([blank], in: FakeList(" Bob", " Ann"), isWhole: true) == [blank: 1])
    }

    @Test func rowsThatAreNotHereYetAreFetched() throws {
        let list = FakeList("new", "a Ann", whereabouts: .toBeFetched)
        #expect(try Mark.place([ann], in: list, isWhole: true) == [ann: 1])
    }

    @Test func aFileIsRememberedByItsAbsolutePath() throws {
        let list = FakeList(rows: [FakeList.row(address: "a.png", name: "a", picture: .file("/photos/a.png"))])
        #expect(try Mark(0, in: list).address == "/photos/a.png")
    }

    @Test func aNameCannotBreakItsLine() throws {
        #expect(try Mark(0, in: FakeList("a one\ttwo\nthree")).name == "one two three")
    }

    @Test func aVeryLongAddressIsRememberedByItsDigest() throws {
        let longest = String(repeating: "x", count: 2000)
        #expect(try Mark(0, in: FakeList(longest)).address == longest)
        #expect(try Mark(0, in: FakeList(longest + "x")).address == "9f2c9dcddb048a0b2baf27b3fec5efb4")
    }
}
