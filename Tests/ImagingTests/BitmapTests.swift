import Imaging
import Testing

struct BitmapTests {
    func row(_ pixels: [Pixel]) -> Bitmap {
        Bitmap(size: PixelSize(pixels.count, 1)) { x, _ in pixels[x] }
    }

    func grey(_ level: UInt8) -> Pixel {
        Pixel(level, level, level, 255)
    }

    @Test(arguments: [
        (Filter.none, Pixel(200, 100, 50, 77)), (.sepia, Pixel(172, 137, 101, 77)),
        (.grayscale, Pixel(124, 124, 124, 77)),
    ])
    func filtersMixTheColoursAndKeepTheAlpha(filter: Filter, expected: Pixel) {
        var bitmap = row([Pixel(200, 100, 50, 77)])
        filter.apply(to: &bitmap)
        #expect(bitmap.pixels == [expected])
    }

    @Test func sepiaStopsAtTheBrightestLevel() {
        var bitmap = row([grey(255)])
        Filter.sepia.apply(to: &bitmap)
        #expect(bitmap.pixels == [Pixel(255, 255, 242, 255)])
    }

    @Test func shrinkingSharesAPixelBetweenThoseThatItStraddles() {
        let levels = [grey(0), grey(90), grey(240)]
        let column = Bitmap(size: PixelSize(1, 3)) { _, y in levels[y] }
        #expect(row(levels).resized(to: PixelSize(2, 1)).pixels == [grey(30), grey(190)])
        #expect(column.resized(to: PixelSize(1, 2)).pixels == [grey(30), grey(190)])
    }

    @Test func theColourOfInvisiblePixelsDoesNotBleed() {
        let bitmap = row([Pixel(255, 0, 0, 0), Pixel(0, 0, 255, 200)])
        #expect(bitmap.resized(to: PixelSize(1, 1)).pixels == [Pixel(0, 0, 255, 100)])
    }

    @Test func enlargingBlendsNeighbours() {
        let enlarged = row([grey(0), grey(200)]).resized(to: PixelSize(4, 1))
        #expect(enlarged.pixels == [grey(0), grey(50), grey(150), grey(200)])
    }

    @Test func flatteningMixesInTheBackgroundByAlpha() {
        var bitmap = row([Pixel(255, 0, 0, 255), Pixel(255, 0, 0, 51), Pixel(255, 0, 0, 0)])
        bitmap.flatten { _, _ in 100 }
        #expect(bitmap.pixels == [Pixel(255, 0, 0, 255), Pixel(131, 80, 80, 255), grey(100)])
    }

    @Test func aFittedSizeKeepsItsShapeAndNeverVanishes() {
        #expect(PixelSize(400, 300).fitted(in: PixelSize(100, 100)) == PixelSize(100, 75))
        #expect(PixelSize(1, 5000).fitted(in: PixelSize(100, 100)) == PixelSize(1, 100))
    }
}
