import Catalog
import Testing

struct LabelTests {
    var marking = Marking()

    private var texts: [String?] { (0..<3).map(marking.marks.text) }

    @Test mutating func undoBringsBackEachRowsOwnLabel() {
        marking.label([0], as: "keep")
        marking.mark([0, 1])
        marking.label([0, 1, 2], as: "reject")
        marking.clear()
        #expect(marking.marks == MarkSet())
        marking.undo()
        #expect(texts == ["reject", "reject", "reject"])
        marking.undo()
        #expect(texts == ["keep", "marked", nil])
    }

    @Test mutating func aLabelGivenNowOutranksASavedOneAndNoUndoTakesEither() {
        var saved = MarkSet()
        for row in 0..<3 { saved.insert(row, label: "old") }
        marking.label([0], as: "new")
        marking.mark([1])
        marking.restore(saved)
        marking.undo()
        marking.undo()
        #expect(texts == ["new", "old", "old"])
    }

    @Test mutating func whoeverFollowsTheLogHasTheSameLabels() {
        marking.label([0, 1], as: "a")
        marking.label([1, 2], as: "b")
        marking.invert([0])
        marking.undo()
        var follower = MarkSet()
        for change in marking.takeChanges() { follower.apply(change) }
        #expect((0..<3).map(follower.text) == ["a", "b", "b"])
    }
}
