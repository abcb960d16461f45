import Graphics
import Imaging
import Testing

struct RenderOptionsTests {
    @Test func cellArtTakesEightPixelsAcrossACellOfAnySize() {
        var display = Display(colors: .direct, isUnicode: true)
        display.cellPixels = PixelSize(20, 45)
        let options = RenderOptions(box: CellSize(columns: 9, rows: 3), filter: .none, display: display)
        #expect(options.cellPixels == PixelSize(8, 18))
        #expect(options.pixelBox == PixelSize(72, 54))
    }

    @Test func realPixelsLeaveAGapBelow() {
        #expect(options(.kitty, columns: 9, rows: 3).pixelBox == PixelSize(72, 46))
    }

    @Test func sixelTakesWholeBandsOfSixLines() {
        #expect(options(.sixel, columns: 9, rows: 3).pixelBox == PixelSize(72, 42))
    }

    @Test func theTerminalsLargestPictureIsKeptTo() {
        var display = Display(colors: .direct, isUnicode: true)
        display.graphics = .kitty
        display.largestPicture = PixelSize(50, 30)
        let options = RenderOptions(box: CellSize(columns: 9, rows: 3), filter: .none, display: display)
        #expect(options.pixelBox == PixelSize(50, 30))
    }

    @Test func cellArtTakesTheNearestCellsAndRealPixelsAllThatTheyTouch() {
        let cellArt = options(.cells, columns: 10, rows: 10)
        let realPixels = options(.kitty, columns: 10, rows: 10)
        #expect(cellArt.cells(for: PixelSize(80, 39)) == CellSize(columns: 10, rows: 2))
        #expect(cellArt.cells(for: PixelSize(80, 40)) == CellSize(columns: 10, rows: 3))
        #expect(realPixels.cells(for: PixelSize(80, 33)) == CellSize(columns: 10, rows: 3))
    }

    @Test func aSliverStillTakesOneCell() {
        #expect(options(columns: 9, rows: 3).cells(for: PixelSize(5000, 1)) == CellSize(columns: 9, rows: 1))
    }
}
