import BrowserModel
import Graphics
import Imaging
import Testing

/// In full screen, the picture has 118 by 37 cells of 8 by 16 pixels: 944 by 592.
struct ZoomingTests {
    var driver = Driver()

    init() {
        driver.type("\r")
        driver.happen(.previewMeasured(PixelSize(4000, 3000)))
    }

    var detail: Detail? { driver.requests.first { $0.key.purpose == .detail }?.options.detail }

    @Test mutating func eachStepHalvesTheRegionDownToSinglePixels() {
        var widths: [Int?] = []
        for _ in 1...9 {
            driver.type("+")
            widths.append(detail?.region.size.width)
        }
        #expect(widths == [3776, 1888, 944, 472, 236, 118, 59, 29, 29])
        #expect(detail?.size == PixelSize(29 * 32, 18 * 32))
        driver.type("-")
        #expect(detail?.region.size.width == 59)
    }

    @Test mutating func theKeysPanAsFarAsTheEdgeAndStayOnTheRow() {
        driver.type("+++")
        #expect(detail?.region == PixelRect(left: 1528, top: 1204, size: PixelSize(944, 592)))
        driver.type("lj")
        #expect(detail?.region == PixelRect(left: 1764, top: 1352, size: PixelSize(944, 592)))
        driver.type(String(repeating: "h", count: 30) + "l")
        #expect(detail?.region.left == 236)
        #expect(driver.selected == 1)
    }

    @Test mutating func escapeFitsThePictureBeforeItLeavesFullScreen() {
        driver.type("++\u{1B}")
        #expect(detail == nil)
        #expect(driver.model.navigation.arrangement.isFullScreen)
    }

    @Test mutating func theNextPictureStartsWhole() {
        driver.type("++")
        driver.press(.pageDown)
        driver.happen(.previewMeasured(PixelSize(4000, 3000)))
        #expect(driver.selected == 2)
        #expect(detail == nil)
    }

    @Test mutating func aZoomThatIsTypedAheadWaitsForThePicture() {
        driver.type("l+++")
        #expect(detail == nil)
        driver.happen(.previewMeasured(PixelSize(4000, 3000)))
        #expect(detail?.region.size.width == 944)
    }

    @Test(arguments: [PixelSize(1, 1), PixelSize(1_000_000, 1), PixelSize(1, 1_000_000)])
    mutating func aPictureOfAnyShapeStaysInItsBox(size: PixelSize) throws {
        driver.happen(.previewMeasured(size))
        for _ in 1...20 {
            driver.type("+lj")
            let detail = try #require(detail)
            #expect(detail.region.kept(inside: size) == detail.region)
            #expect(detail.size.fits(in: PixelSize(944, 592)))
        }
    }

    @Test mutating func anAnimationPlaysOnlyWhileNothingHidesOrHoldsIt() {
        #expect(driver.model.playingRequest?.key.row == 0)
        driver.type("+")
        #expect(driver.model.playingRequest == nil)
        driver.type("-?")
        #expect(driver.model.playingRequest == nil)
    }
}
