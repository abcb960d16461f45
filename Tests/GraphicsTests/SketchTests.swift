import Imaging
import Testing

@testable import Graphics

struct SketchTests {
    @Test func aBlockIsSquareAndHasTheAverageOfItsCells() throws {
        // A red column of cells on the left, and a blue line of cells on top.
        let bitmap = Bitmap(size: PixelSize(32, 32)) { x, y in Pixel(x < 8 ? 200 : 0, 0, y < 16 ? 200 : 0, 255) }
        let picture = try Picture(decoding: bitmap.png(), toFit: nil)
        let display = Display(colors: .direct, isUnicode: true)
        let options = RenderOptions(box: CellSize(columns: 4, rows: 2), filter: .none, display: display)
        let sketch = try #require(Sketch(of: picture, options: options))
        let colors = sketch.cells(blockWidth: 4).map(\.style.background.number)
        #expect(colors == Array(repeating: 0x37_07_67, count: 8))
    }
}
