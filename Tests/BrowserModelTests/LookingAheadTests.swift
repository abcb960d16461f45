import BrowserModel
import Requests
import ScreenBasics
import Testing

@testable import Fixtures

extension Driver {
    init(screensAhead: Int, rows: FakeRows = FakeRows(count: 100), hasEnded: Bool = true) {
        var options = BrowserModel.Options()
        options.screensAhead = screensAhead
        self.init(rows: rows, hasEnded: hasEnded, options)
    }

    var thumbnailsAhead: [Int] { ahead.pictures.filter { $0.key.purpose == .thumbnail }.map { $0.key.row + 1 } }
    var previewsAhead: [Int] { ahead.pictures.filter { $0.key.purpose == .preview }.map { $0.key.row + 1 } }
}

struct LookingAheadTests {
    var driver = Driver(screensAhead: 1)

    @Test func itIsOffUntilAskedForAndSaysWhenItIsSwitched() {
        var driver = Driver()
        #expect(driver.ahead == .nothing)
        driver.type("A")
        #expect(driver.thumbnailsAhead == Array(13...24))
        #expect(driver.model.dialogue.message == .remark("loading 1 screen ahead"))
        driver.type("A")
        #expect(driver.ahead == .nothing)
        #expect(driver.model.dialogue.message == .remark("loading only what is in view"))
    }

    @Test mutating func itAsksForJustWhatTheNextPageWill() {
        let ahead = driver.ahead.pictures
        driver.press(.pageDown)
        #expect(driver.requests.count == 13)
        #expect(driver.requests.allSatisfy(ahead.contains))
    }

    @Test func previewsComeAfterTheNextScreenAndBeforeTheRest() {
        let driver = Driver(screensAhead: 3)
        #expect(driver.ahead.pictures.map { $0.key.row + 1 } == Array(13...24) + [2, 13] + Array(25...48))
    }

    @Test(arguments: [(Input.key("k"), 36...47), (.key(.pageUp), 25...36), (.wheel(-1), 36...47)])
    mutating func itTurnsRoundWithTheUser(input: Input, above: ClosedRange<Int>) {
        for _ in 1...4 { driver.press(.pageDown) }
        #expect(driver.thumbnailsAhead == Array(61...72))
        driver.happen(.input(input))
        #expect(driver.thumbnailsAhead == above.reversed())
    }

    @Test mutating func thePreviewAheadIsWhereTheSameMoveWouldLead() {
        driver.type("j")
        #expect(driver.previewsAhead == [3])
        driver.press(.pageDown)
        #expect(driver.previewsAhead == [26])
        driver.type("k")
        #expect(driver.previewsAhead == [12])
    }

    @Test mutating func afterAJumpItLooksDownUnlessThatIsTheEnd() {
        driver.type("G")
        #expect(driver.thumbnailsAhead == (77...88).reversed())
        driver.type("k:40\r")
        #expect(driver.thumbnailsAhead == Array(52...63))
        driver.type("kg")
        #expect(driver.thumbnailsAhead == Array(13...24))
    }

    @Test func itStopsAtTheEndOfWhatHasBeenReadAndGrowsWithTheList() {
        var driver = Driver(screensAhead: 1, rows: FakeRows(count: 15), hasEnded: false)
        #expect(driver.thumbnailsAhead == [13, 14, 15])
        driver.type("G")
        #expect(driver.thumbnailsAhead == [])
        driver.read(FakeRows(count: 17), hasEnded: false)
        #expect(driver.thumbnailsAhead == [16, 17])
    }

    @Test func anEmptyListHasNothingAhead() {
        #expect(Driver(screensAhead: 1, rows: FakeRows(count: 0)).ahead == .nothing)
    }

    @Test mutating func inTheGridAStepSidewaysIsNoTurn() {
        driver.type("v")
        driver.press(.pageDown)
        driver.type("lh")
        #expect(driver.thumbnailsAhead == Array(61...90))
        #expect(driver.previewsAhead == [])
        driver.type("h")
        #expect(driver.thumbnailsAhead == (1...24).reversed())
    }

    @Test func inFullScreenAScreenIsAPictureOfThatSize() {
        var driver = Driver(screensAhead: 2)
        driver.type("\rllll")
        let next = driver.ahead.pictures[0]
        #expect(driver.previewsAhead == [6, 7])
        #expect(driver.thumbnailsAhead == [])
        driver.type("l")
        #expect(driver.requests == [next])
        driver.type("h")
        #expect(driver.previewsAhead == [4, 3])
    }

    @Test func itFollowsTheOrderShown() {
        var options = BrowserModel.Options()
        options.screensAhead = 1
        options.view.shuffling = .seed(7)
        var driver = Driver(options)
        driver.type("/1\r")
        let ahead = driver.thumbnailsAhead
        driver.press(.pageDown)
        #expect(ahead.count == 8)
        #expect(ahead == driver.shown.suffix(8))
    }

    @Test mutating func nothingLiesAheadWhileASearchRuns() {
        driver.answersAtOnce = false
        driver.type("/1")
        #expect(driver.ahead == .nothing)
    }

    @Test mutating func itKnowsWhenASaveUsesTheLine() {
        driver.happen(.saveChanged(SaveStatus(folder: "out", total: 5)))
        #expect(driver.ahead.sharesLine)
    }

    @Test mutating func aTeachingPolicySuspendsItAndTheKeySaysWhy() {
        driver.happen(.policySwitched(.keep))
        #expect(driver.ahead == .nothing)
        driver.type("A")
        let reason = "no loading ahead: the policy keep stays plain"
        #expect(driver.model.dialogue.message == .warning(reason))
        driver.happen(.policySwitched(.cancel))
        #expect(driver.thumbnailsAhead == Array(13...24))
    }
}

struct MentioningTheKeyTests {
    static let hint = Message.remark("press A to load the next page ahead")

    var driver = Driver(rows: FakeRows(count: 1000))
    var now = 0.0

    /// Says after which of the waits, counted from 1, the key was mentioned.
    mutating func mentions(waiting waits: [Double], after key: Key = .pageDown) -> [Int] {
        var mentions: [Int] = []
        for (offset, wait) in waits.enumerated() {
            driver.press(key)
            driver.happen(.viewChecked(isLoaded: false, at: now))
            now += wait
            driver.happen(.viewChecked(isLoaded: true, at: now))
            if driver.model.dialogue.message == Self.hint { mentions.append(offset + 1) }
        }
        return mentions
    }

    @Test mutating func itComesOnceAfterThreeSlowPagesInARow() {
        #expect(mentions(waiting: [1, 1, 0.1, 1, 1, 1, 1, 1, 1, 1]) == [6])
    }

    @Test mutating func threeSlowRowsAreNotThreePages() {
        #expect(mentions(waiting: [Double](repeating: 1, count: 20), after: "j") == [])
    }

    @Test mutating func picturesInFullScreenArePages() {
        driver.type("\r")
        #expect(mentions(waiting: [1, 1, 1], after: "l") == [3])
    }

    @Test mutating func aFlingIsNoWait() {
        for _ in 1...30 {
            driver.press(.pageDown)
            now += 0.033
            driver.happen(.viewChecked(isLoaded: false, at: now))
        }
        #expect(mentions(waiting: [1]) == [])
    }

    @Test(arguments: ["A", "AA"]) mutating func someoneWhoHasUsedTheKeyIsNotTold(keys: String) {
        driver.type(keys)
        #expect(mentions(waiting: [1, 1, 1, 1]) == [])
    }

    @Test mutating func norIsSomeoneWhoGaveTheFlag() {
        driver = Driver(screensAhead: 1)
        #expect(mentions(waiting: [1, 1, 1, 1]) == [])
    }

    @Test mutating func itWaitsForAnErrorToGo() {
        _ = mentions(waiting: [1, 1])
        driver.press(.pageDown)
        driver.happen(.viewChecked(isLoaded: false, at: now))
        driver.happen(.news(.error("the disk is full")))
        driver.happen(.viewChecked(isLoaded: true, at: now + 1))
        #expect(driver.model.dialogue.message == .error("the disk is full"))
        #expect(mentions(waiting: [1]) == [1])
    }
}
