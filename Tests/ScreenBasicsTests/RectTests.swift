import Graphics
import ScreenBasics
import Testing

struct RectTests {
    let area = Rect(x: 2, y: 3, width: 10, height: 4)

    @Test func anInsetTakesFromEachSide() {
        #expect(area.inset(left: 1, top: 2, right: 3, bottom: 1) == Rect(x: 3, y: 5, width: 6, height: 1))
    }

    @Test func sidesAreNeverNegative() {
        #expect(area.inset(left: 20, top: 20).size == CellSize(columns: 0, rows: 0))
    }

    @Test func aLineOutsideTheAreaIsEmpty() {
        #expect(area.line(3) == Rect(x: 2, y: 6, width: 10, height: 1))
        #expect(area.line(4).isEmpty)
        #expect(area.line(-1).isEmpty)
    }

    @Test func aPartIsNoLargerThanTheWhole() {
        #expect(area.left(3) == Rect(x: 2, y: 3, width: 3, height: 4))
        #expect(area.top(1) == Rect(x: 2, y: 3, width: 10, height: 1))
        #expect(area.left(99) == area)
        #expect(area.top(99) == area)
    }

    @Test func centeringCutsDownWhatDoesNotFit() {
        #expect(area.centering(CellSize(columns: 3, rows: 9)) == Rect(x: 5, y: 3, width: 3, height: 4))
    }

    @Test func theRightAndBottomEdgesAreOutside() {
        #expect(area.contains(x: 2, y: 3))
        #expect(area.contains(x: 11, y: 6))
        #expect(!area.contains(x: 12, y: 6))
        #expect(!area.contains(x: 11, y: 7))
    }

    @Test func areasThatOnlyTouchDoNotOverlap() {
        #expect(area.intersection(Rect(x: 10, y: 0, width: 9, height: 5)) == Rect(x: 10, y: 3, width: 2, height: 2))
        #expect(area.overlaps(Rect(x: 11, y: 3, width: 1, height: 1)))
        #expect(!area.overlaps(Rect(x: 12, y: 3, width: 1, height: 1)))
    }
}
