import Catalog
import Harness
import Platform
import Support
import Testing

@testable import Fixtures
@testable import Marks

struct LabelFileTests {
    let workspace: Workspace
    let list = FakeList("a Ann", "b Bob 255", "a Ann")
    var path: String { workspace.path("marks") }

    init() throws {
        workspace = try Workspace()
    }

    private func labels(in list: FakeList) throws -> [String?] {
        let found = try MarkedRows(in: list, isWhole: true, accordingTo: Files.read(path))
        return (0..<list.count).map(found.marks.text)
    }

    @Test func aFileBecomesVersionThreeOnlyWithItsFirstLabel() throws {
        try workspace.write("marks", "inview-marks 1\n+\t2\tb\tBob\n".utf8)
        let run = try MarkingRun(path: path)
        run.settle(on: list)
        run.marking.mark([2])
        run.settle(on: list)
        #expect(workspace.read("marks").hasPrefix("inview-marks 2\n"))
        run.marking.label([0], as: "keep")
        run.settle(on: list)
        #expect(workspace.read("marks") == "inview-marks 3\n+\t2\tb\tBob\n+\t3\ta\tAnn\t2\n+\t1\ta\tAnn\t1\t\tkeep\n")
    }

    @Test func labelsFollowTheirRowsIntoAChangedList() throws {
        let run = try MarkingRun(path: path)
        run.marking.label([0, 1], as: "keep")
        run.marking.label([2], as: "réject")
        run.settle(on: list)
        #expect(try labels(in: FakeList("b Bob 255", "new", "a Ann", "a Ann")) == ["keep", nil, "keep", "réject"])
    }

    @Test func aRelabellingThatWasCutShortLeavesTheNewLabelAndNoGhost() throws {
        try workspace.write("marks", "inview-marks 3\n+\t2\tb\tBob\t\t\told\n+\t2\tb\tBob\t\t\tnew\n-\t2\tb".utf8)
        let run = try MarkingRun(path: path)
        run.settle(on: list)
        #expect(run.marking.marks.text(of: 1) == "new")
        run.marking.unmark([1])
        run.settle(on: list)
        #expect(try labels(in: list) == [nil, nil, nil])
    }

    @Test(arguments: 1...20) func theFileFollowsAnyLabellingThroughRestartsAndFullDisks(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        var expected: [String?] = [nil, nil, nil]
        for _ in 0..<4 {
            let run = try MarkingRun(path: path)
            run.settle(on: list)
            #expect((0..<3).map(run.marking.marks.text) == expected)
            for _ in 0..<10 {
                switch random.below(4) {
                case 0: run.marking.invert([random.below(3)])
                case 1: run.marking.undo()
                default: run.marking.label([random.below(3)], as: random.pick(["a", "b"]))
                }
                withFilesLimited(to: random.below(3) == 0 ? random.below(100) : .max) { run.settle(on: list) }
                if run.journal.failure == nil { expected = (0..<3).map(run.marking.marks.text) }
                #expect(try labels(in: list) == expected)
            }
        }
    }

    @Test func theViewComesBackWhateverItsTextsHold() throws {
        var view = SavedView()
        view.question = Question(condition: "a like '%\t\n%41' -- é=1", sort: SortKey("b c:desc"))
        view.seed = -3
        view.labels = ["keep", "no, never"]
        view.shownFields = ["x"]
        view.pick = FieldPick(picture: "p", name: "n")
        let run = try MarkingRun(path: path)
        run.journal.follow(MarksUpdate(changes: [], position: nil, view: view, rows: list, reading: .whole))
        run.journal.catchUp()
        #expect(try SavedMarks(parsing: Files.read(path)).view == view)
    }

    @Test(arguments: ["?\tseed=x", "?\twhere", "+\t1\ta\tAnn\t1\t\t", "+\t1\ta\tAnn\t\t\tkeep\tmore"])
    func aDamagedLineIsRefused(line: String) {
        let text = "inview-marks 3\n\(line)\n"
        #expect(failure { try SavedMarks(parsing: Array(text.utf8)) } == "line 2 is damaged; mend or delete it")
    }
}
