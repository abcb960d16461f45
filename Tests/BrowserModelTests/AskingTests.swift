import BrowserModel
import Catalog
import ScreenBasics
import Testing

@testable import Fixtures

struct AskingTests {
    var driver = Driver()

    private func options(_ change: (inout BrowserModel.Options) -> Void) -> BrowserModel.Options {
        var options = BrowserModel.Options()
        change(&options)
        return options
    }

    private var prompt: Prompt? {
        guard case .typing(let prompt) = driver.model.dialogue.mode else { return nil }
        return prompt
    }

    @Test mutating func whereSortSearchAndTabCombineAndLeaveRowsTheirMarks() {
        driver.type("wscore > 7 and index < 40\rSscore:desc\r")
        #expect(driver.shown == [9, 19, 29, 39, 8, 18, 28, 38])
        driver.type(" j /9\r")
        #expect(driver.shown == [9, 19, 29, 39])
        driver.type("\t")
        #expect(driver.shown == [9, 29])
        driver.type("\u{1B}\u{1B}\u{1B}S")
        driver.press(.control("u"))
        driver.type("\r")
        #expect(driver.model.order.isListOrder)
        #expect(driver.marked == [9, 29])
    }

    @Test mutating func aShuffleDecidesBetweenEqualValuesAndIsOnlyNarrowedByWhere() {
        driver = Driver(rows: FakeRows(count: 12), options { $0.view.shuffling = .seed(5) })
        let shuffled = driver.shown
        driver.type("wscore < 3\r")
        #expect(driver.shown == shuffled.filter { $0 % 10 < 3 })
        driver.type("Sscore\r")
        #expect(driver.shown == (0..<3).flatMap { score in shuffled.filter { $0 % 10 == score } })
    }

    @Test mutating func tabCompletesNamesInTurnWhereTheCursorIs() {
        driver.type("w > 1")
        driver.press(.home)
        driver.type("ma\t")
        #expect(prompt?.text == "mask > 1")
        driver.type("\t")
        #expect(prompt?.text == "mark > 1")
    }

    @Test mutating func aMistakeReopensThePromptAndLosesNothing() {
        driver.type("wscore = 3\rjj")
        driver.answersAtOnce = false
        driver.type("w and scor\r ")
        driver.answersAtOnce = true
        driver.answer(driver.questions.removeLast())
        #expect(prompt?.text == "score = 3 and scor")
        #expect(prompt?.complaint?.contains("did you mean score?") == true)
        #expect(driver.model.order.question.condition == "score = 3")
        #expect(driver.selected == 23)
        #expect(driver.marked == [])
    }

    @Test(arguments: ["where", "sort", "show", "beside", "print"])
    func aWrongNameOnTheCommandLineEndsTheRun(flag: String) {
        let driver = Driver(
            options { options in
                switch flag {
                case "where": options.view.condition = "nope"
                case "sort": options.view.sort = "nope"
                case "show": options.view.shownFields = ["nope"]
                case "beside": options.besideField = "nope"
                default: options.printedFields = ["nope"]
                }
            })
        #expect(driver.model.isDone)
        #expect(driver.model.refusal?.description.contains("the fields are score, mask") == true)
    }

    @Test mutating func keysWaitForTheWholeListOfASortAndNothingElseIsLoadedMeanwhile() {
        driver = Driver(rows: FakeRows(count: 0), hasEnded: false, options { $0.view.sort = "index:desc" })
        driver.read(FakeRows(count: 300), hasEnded: false)
        #expect(driver.shown.first == 300)
        driver.type(" ")
        driver.read(FakeRows(count: 500))
        #expect(driver.marked == [500])
    }

    @Test mutating func onceAnAnswerIsSlowKeysActOnWhatIsShownAndTheSelectionKeepsItsRow() {
        driver = Driver(rows: FakeRows(count: 300), hasEnded: false, options { $0.view.sort = "index:desc" })
        driver.happen(.viewChecked(isLoaded: true, at: 0))
        driver.happen(.viewChecked(isLoaded: true, at: 9))
        driver.type(" ")
        driver.read(FakeRows(count: 500), hasEnded: false)
        #expect(driver.marked == [300])
        #expect(driver.selected == 299)
    }

    @Test mutating func aNewerQuestionOutdatesTheAnswerToAnOlderOne() {
        driver.answersAtOnce = false
        driver.type("wscore = 1\r")
        driver.happen(.viewChecked(isLoaded: true, at: 0))
        driver.happen(.viewChecked(isLoaded: true, at: 9))
        driver.type("w + 1\r")
        for question in driver.questions.reversed() { driver.answer(question) }
        driver.happen(.caughtUp)
        #expect(driver.shown.prefix(2) == [2, 12])
    }

    @Test mutating func digitsLabelAndMoveOnAndARangeIsOneStep() {
        driver = Driver(options { $0.view.labels = ["keep", "reject"] })
        driver.type("123jjVkk1")
        #expect((0..<6).map(driver.model.marks.all.text) == ["keep", "reject", "keep", "keep", "keep", nil])
        #expect(driver.selected == 6)
        driver.type("ug0")
        #expect(driver.marked == [2])
    }

    @Test mutating func aQuestionAboutMarksNarrowsWhatASaveTakes() {
        driver = Driver(options { $0.view.labels = ["keep", "reject"] })
        driver.type("121wmark = 'keep'\rsout\r")
        #expect(driver.effectNames.last == "save [1, 3] into out")
    }

    @Test mutating func theSavedViewComesBackAtItsPositionAndIsNotWrittenOver() {
        var saved = SavedView()
        saved.question = Question(condition: "mark is null and score = 5", sort: SortKey("index:desc"))
        saved.labels = ["keep"]
        driver = Driver(options { $0.hasMarksFile = true })
        driver.happen(.viewRestored(saved))
        driver.happen(.marksRestored(MarkSet(), position: 64))
        driver.happen(.marksRestored(MarkSet(RowSet([94])), position: nil))
        driver.happen(.restorationEnded(notice: nil))
        #expect(driver.shown.prefix(3) == [85, 75, 65])
        #expect(driver.selected == 65)
        #expect(driver.kept.compactMap(\.view) == [])
    }

    @Test mutating func aSavedQuestionThatDoesNotFitIsReportedAndStaysInTheFile() {
        var saved = SavedView()
        saved.question.condition = "gone = 1"
        driver = Driver(options { $0.hasMarksFile = true })
        driver.happen(.viewRestored(saved))
        #expect(driver.shown.count == 12)
        #expect(!driver.model.isDone)
        #expect("\(driver.model.dialogue.message as Any)".contains("there is no field gone"))
        #expect(driver.kept.compactMap(\.view) == [])
    }

    @Test mutating func movingAThresholdKeepsTheSelectionOnItsRow() {
        driver.type("wscore < 3\rSindex:desc\rjjjw + 2\r")
        #expect(driver.selected == 90)
        driver.type("\u{1B}")
        #expect(driver.model.order.question.condition == "")
        #expect(driver.selected == 90)
    }

    @Test mutating func anEarlyMoveDoesNotHoldUpLaterKeysButAMarkOfAllWaitsForTheFilesEnd() {
        let asked = options { options in
            options.view.condition = "score = 1"
            options.listIsSureToEnd = true
        }
        driver = Driver(rows: FakeRows(count: 300), hasEnded: false, asked)
        driver.type("j")
        driver.happen(.viewChecked(isLoaded: true, at: 0))
        driver.happen(.viewChecked(isLoaded: true, at: 9))
        driver.type("ja")
        #expect(driver.selected == 21)
        #expect(driver.marked == [])
        driver.read(FakeRows(count: 600))
        #expect(driver.marked.count == 60)
    }

    @Test mutating func aCommandAsksBeforeItTakesLabelledRows() throws {
        let remove = try #require(UserKey("d:rm"))
        driver = Driver(
            options { options in
                options.view.labels = ["keep", "reject"]
                options.userKeys = [remove]
            })
        func runs() -> [[RowIndex]] {
            driver.effects.compactMap { if case .run(_, let rows) = $0 { rows } else { nil } }
        }
        driver.type("12d")
        #expect(runs() == [])
        driver.type("sdywmark = 'reject'\rd")
        #expect(runs() == [[2], [0, 1], [1]])
    }

    @Test mutating func aSecondPictureIsAskedForOnlyWhileItsRowIsInView() {
        driver = Driver(options { $0.besideField = "mask" })
        driver.press(.pageDown)
        let seconds = driver.requests.filter { $0.key.field == "mask" && $0.key.purpose == .thumbnail }
        #expect(seconds.map(\.picture) == (112..<124).map { FakeRows.row($0).picture })
    }
}
