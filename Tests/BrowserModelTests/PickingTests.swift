import BrowserModel
import Catalog
import Requests
import Support
import Testing

@testable import Fixtures

struct PickingTests {
    var driver = Driver()

    func status(isOver: Bool) -> SaveStatus {
        var status = SaveStatus(folder: "out", total: 2)
        status.isOver = isOver
        return status
    }

    @Test mutating func markingAllMeansAllThatMatchNotAllInView() {
        driver.type(" /0.\ra")
        #expect(driver.marked == [1, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100])
        driver.type("\u{1B}*")
        #expect(driver.marked.count == 89)
        driver.type("uu")
        #expect(driver.marked == [1])
    }

    @Test mutating func marksGoToTheDiskOnceForABurstOfKeysAndNotWithoutAChange() {
        let before = driver.kept.count
        driver.type("   ")
        driver.type("f")
        #expect(driver.kept.count == before + 1)
        #expect(driver.kept.last?.changes == [0, 1, 2].map { .edited(MarkEdit(marked: [$0])) })
        #expect(driver.kept.last?.position == 3)
    }

    @Test mutating func anUnmarkFollowsItsRestorationInTheLog() {
        driver.happen(.marksRestored(MarkSet(RowSet([0])), position: nil))
        driver.type(" ")
        #expect(driver.kept.flatMap(\.changes) == [.restored(MarkSet(RowSet([0]))), .edited(MarkEdit(unmarked: [0]))])
    }

    @Test mutating func neitherOpeningNorRestoringIsAMoveToWrite() {
        driver.happen(.marksRestored(MarkSet(RowSet([2])), position: 41))
        #expect(driver.selected == 42)
        #expect(driver.kept.compactMap(\.position) == [])
    }

    @Test mutating func aListThatBrokeIsNotWholeAndItsErrorStaysInSight() {
        var progress = driver.model.list
        progress.failures = [Failure("cut off")]
        driver.happen(.listChanged(progress))
        driver.happen(.restorationEnded(notice: "1 mark kept"))
        #expect(driver.kept.last?.reading == .broken)
        #expect(driver.model.dialogue.message == .error("cut off; 1 mark kept"))
    }

    @Test mutating func aSourceThatFailedBeforeTheFirstRowIsToldOf() {
        driver = Driver(rows: FakeRows(count: 0), hasEnded: false)
        var progress = driver.model.list
        progress.failures = [Failure("no such list")]
        driver.happen(.listChanged(progress))
        progress.rows = FakeRows(count: 3)
        driver.happen(.listChanged(progress))
        #expect(driver.model.dialogue.message == .error("no such list"))
    }

    @Test mutating func aRestoredPositionWaitsForItsRow() {
        driver = Driver(rows: FakeRows(count: 10), hasEnded: false)
        driver.happen(.marksRestored(MarkSet(RowSet([2])), position: 41))
        #expect(driver.selected == 1)
        driver.read(FakeRows(count: 100))
        #expect(driver.selected == 42)
    }

    @Test mutating func someoneWhoHasMovedIsNotMovedBack() {
        driver.type("j")
        driver.happen(.marksRestored(MarkSet(RowSet([2])), position: 41))
        #expect(driver.selected == 2)
        #expect(driver.marked == [3])
    }

    @Test(arguments: [("y", ["restoreOfferedMarks"]), ("D", ["discardOfferedMarks"]), ("n", [])])
    mutating func anOfferWaitsForTheTypingToEndAndTakesOnlyAnAnswer(key: String, effects: [String]) {
        driver.type(":")
        driver.happen(.marksOffered(count: 3))
        driver.type("y\u{1B}")
        driver.type("j")
        #expect(driver.model.dialogue.mode == .asking(.restoreMarks(count: 3)))
        driver.type(key)
        #expect(driver.effectNames == effects)
        #expect(driver.model.dialogue.mode == .browsing)
    }

    @Test mutating func aSaveTakesTheMarkedRowsOrElseTheSelectedOne() {
        driver.type("js\r  sout\r")
        #expect(driver.effectNames == ["save [2] into ./picked", "save [2, 3] into out"])
    }

    @Test mutating func quittingDuringASaveAsksAndTheEndOfTheSaveAnswers() {
        driver.happen(.saveChanged(status(isOver: false)))
        driver.type("q")
        #expect(!driver.model.isDone)
        driver.happen(.saveChanged(status(isOver: true)))
        #expect(driver.model.isDone)
    }

    @Test mutating func aRunningSaveCanBeCancelledButNotClosedOrHungUpOnByAPolicy() {
        driver.happen(.saveChanged(status(isOver: false)))
        driver.type("ipx")
        driver.happen(.saveChanged(status(isOver: true)))
        driver.type("x\u{1B}p")
        #expect(driver.effectNames == ["cancelSave", "closeSave", "switchToNextPolicy"])
    }

    @Test mutating func theInspectorsKeysDoNothingWithoutIt() {
        driver.type("pz")
        #expect(driver.effectNames == [])
        driver.type("iz")
        #expect(driver.effectNames == ["freezeInspector"])
    }

    @Test mutating func copyingAndOpeningActOnTheRowThatABurstOfKeysReached() {
        driver.type("Gyo")
        #expect(driver.effectNames == ["copy http://pictures.test/100.png", "open row 100."])
    }

    @Test(arguments: [true, false]) mutating func aListThatGaveNoRowsEndsTheProgramUnlessItCanBeRetried(canReload: Bool)
    {
        var options = BrowserModel.Options()
        options.canReloadList = canReload
        driver = Driver(rows: FakeRows(count: 0), hasEnded: false, options)
        var progress = ListProgress()
        progress.hasEnded = true
        progress.failures = [Failure("HTTP 500")]
        driver.happen(.listChanged(progress))
        #expect(driver.model.isDone == !canReload)
        driver.type("r")
        #expect(driver.effectNames == (canReload ? ["reloadList"] : []))
    }

    @Test func noKeyIsBoundTwice() {
        let names = KeyBinding.all.flatMap { $0.keyNames.split(separator: " ") }
        #expect(Set(names).count == names.count)
    }
}
