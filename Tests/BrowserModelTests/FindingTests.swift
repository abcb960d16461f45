import BrowserModel
import Catalog
import Requests
import Testing

@testable import Fixtures

struct FindingTests {
    var driver = Driver()

    @Test mutating func aSearchStartsFromTheTopAndEscapeKeepsTheSelectedRow() {
        driver.type("G/7.\r")
        #expect(driver.shown == [7, 17, 27, 37, 47, 57, 67, 77, 87, 97])
        #expect(driver.selected == 7)
        driver.type("jj\u{1B}")
        #expect(driver.selected == 27)
        #expect(driver.model.order.isListOrder)
    }

    @Test mutating func keysThatComeDuringASearchActOnItsResult() {
        driver.answersAtOnce = false
        driver.type("/55\r q")
        #expect(driver.marked == [])
        #expect(!driver.model.isDone)
        driver.answer(driver.questions.removeLast())
        #expect(driver.marked == [55])
        #expect(driver.model.isDone)
    }

    @Test mutating func theAnswerToAnEarlierSearchIsIgnored() {
        driver.answersAtOnce = false
        driver.type("/55")
        driver.answer(driver.questions[1])
        driver.answer(driver.questions[0])
        driver.happen(.caughtUp)
        #expect(driver.shown == [55])
    }

    @Test mutating func aSearchTakesInRowsThatAreReadLater() {
        driver = Driver(rows: FakeRows(count: 30), hasEnded: false)
        driver.type("/7.\rj")
        driver.read(FakeRows(count: 50))
        #expect(driver.shown == [7, 17, 27, 37, 47])
        #expect(driver.selected == 17)
    }

    @Test mutating func tabShowsTheMarkedTheLoadedAndTheFailedAsTheyWere() {
        driver.tally = Tally(loaded: RowSet([0, 4]), failed: RowSet([5]))
        driver.type("  \tc")
        #expect(driver.shown == [1, 2])
        driver.type("\t")
        #expect(driver.shown == [1, 5])
        driver.type("\t")
        #expect(driver.shown == [6])
        driver.type("\t")
        #expect(driver.shown.count == 12)
        #expect(driver.selected == 6)
    }

    @Test(arguments: [(0.1, true), (2, false)])
    mutating func escapeStopsASearchOnlyOnceItIsSlow(duration: Double, isStillSearching: Bool) {
        driver.answersAtOnce = false
        driver.type("/7\r ")
        for now in [0, duration] { driver.happen(.viewChecked(isLoaded: true, at: now)) }
        driver.type("\u{1B}")
        #expect(driver.model.order.isSearching == isStillSearching)
        #expect(driver.marked == [])
    }

    @Test(arguments: [("q", true), ("aq", false)])
    mutating func quittingWaitsForASlowSearchOnlyIfOtherKeysDo(keys: String, isDone: Bool) {
        driver.answersAtOnce = false
        driver.type("/7\r")
        for now in [0.0, 2] { driver.happen(.viewChecked(isLoaded: true, at: now)) }
        driver.type(keys)
        #expect(driver.model.isDone == isDone)
    }

    @Test mutating func aShuffleWaitsForTheWholeListAndGivesTheFirstReleasesOrder() {
        var options = BrowserModel.Options()
        options.view.shuffling = .seed(7)
        driver = Driver(rows: FakeRows(count: 5), hasEnded: false, options)
        #expect(driver.shown == [])
        driver.read(FakeRows(count: 10))
        #expect(driver.shown == [2, 9, 8, 7, 10, 1, 3, 5, 6, 4])
    }
}
