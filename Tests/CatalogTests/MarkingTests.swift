import Catalog
import Testing

struct MarkingTests {
    var marking = Marking()

    @Test mutating func undoTakesBackOneChangeAtATime() {
        marking.invert([1])
        marking.mark(0..<3)
        marking.clear()
        marking.undo()
        #expect(Array(marking.rows) == [0, 1, 2])
        marking.undo()
        #expect(Array(marking.rows) == [1])
    }

    @Test mutating func aChangeThatChangesNothingIsNotAStepToUndo() {
        marking.mark([4])
        marking.mark([4])
        #expect(marking.takeChanges() == [.edited(MarkEdit(marked: [4]))])
        marking.undo()
        #expect(marking.rows.isEmpty)
    }

    @Test mutating func undoingAnEditSparesTheMarksThatWereRestoredAfterIt() {
        marking.mark(0..<4)
        marking.restore(MarkSet(RowSet([2])))
        marking.undo()
        #expect(Array(marking.rows) == [2])
    }

    @Test mutating func restoredMarksCannotBeUndone() {
        marking.invert([1])
        marking.restore(MarkSet(RowSet([7, 9])))
        marking.undo()
        marking.undo()
        #expect(Array(marking.rows) == [7, 9])
    }
}
