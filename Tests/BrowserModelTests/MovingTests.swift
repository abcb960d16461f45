import BrowserModel
import Catalog
import Requests
import Support
import Testing

@testable import Fixtures

struct MovingTests {
    var driver = Driver()

    @Test mutating func theSelectedRowIsAskedForFirstAndItsPreviewLast() {
        driver.type("jj")
        #expect(driver.thumbnails == [3, 1, 2, 4, 5, 6, 7, 8, 9, 10, 11, 12])
        #expect(driver.requests.last?.key == WorkKey(row: 2, purpose: .preview))
    }

    @Test mutating func onlyWhatIsInViewIsAskedFor() {
        driver.press(.pageDown)
        #expect(driver.thumbnails == Array(13...24))
        driver.type("G")
        #expect(driver.thumbnails.sorted() == Array(89...100))
    }

    @Test mutating func fullScreenAsksForOnePictureAndEscapeLeavesIt() {
        driver.type("\rl")
        #expect(driver.requests.map(\.key) == [WorkKey(row: 1, purpose: .preview)])
        driver.press(.escape)
        #expect(driver.thumbnails.count == 12)
    }

    @Test mutating func inTheGridDownIsALineAndRightIsATile() {
        driver.type("vjl")
        #expect(driver.selected == 8)
        #expect(driver.shown == Array(1...30))
    }

    @Test mutating func theSelectionStaysInViewAtAnySize() {
        driver.type(":50\r")
        for (columns, rows) in [(1, 1), (200, 3), (3, 200), (80, 24)] {
            driver.resize(columns: columns, rows: rows)
            #expect(driver.shown.contains(50))
        }
    }

    @Test mutating func aClickSelectsAndTheWheelScrolls() {
        driver.happen(.input(.click(x: 20, y: 7)))
        #expect(driver.selected == 3)
        driver.happen(.input(.wheel(2)))
        #expect(driver.shown.first == 3)
    }

    @Test mutating func aRowNumberThatIsNoneSaysWhatThereIs() {
        driver.type(":x\r")
        #expect(driver.model.dialogue.message == .error("rows are numbered from 1 to 100"))
        driver.type("j")
        #expect(driver.model.dialogue.message == nil)
    }

    @Test mutating func anotherFilterChangesEveryRequest() {
        driver.type("f")
        #expect(Set(driver.requests.map(\.options.filter)) == [.sepia])
    }

    @Test mutating func rowsThatAreNotHereAreFetchedWhileInViewAndGetPicturesOnceTheyCome() {
        driver = Driver(rows: FakeRows(count: 100, hereCount: 10))
        #expect(driver.rowsBeingFetched == [10, 11])
        #expect(driver.thumbnails == Array(1...10))
        driver.happen(.rowFetched(11, .success(FakeRows.row(11))))
        #expect(driver.rowsBeingFetched == [10])
        #expect(driver.thumbnails.last == 12)
        driver.type("G")
        #expect(driver.rowsBeingFetched.sorted() == Array(88..<100))
        #expect(driver.requests == [])
    }

    @Test mutating func aRowThatCouldNotBeFetchedWaitsForARetry() {
        driver = Driver(rows: FakeRows(count: 1, hereCount: 0))
        driver.happen(.rowFetched(0, .failure(Failure("HTTP 500"))))
        #expect(driver.rowsBeingFetched == [])
        driver.type("r")
        #expect(driver.rowsBeingFetched == [0])
    }
}
