import Graphics
import Imaging
import ScreenBasics
import Support
import Testing

@testable import Terminal

/// Frames of 60 by 24 cells, with a ration of 8 KB.
final class RationerTests {
    struct Frame {
        let canvas: Canvas
        /// What the picture layer sent.
        let sent: String
    }

    static let large = CellSize(columns: 40, rows: 18)
    static let small = CellSize(columns: 2, rows: 1)

    var rationBytes = 8192
    var rationer = Rationer()
    var layer: any PictureLayer = PaintedPictures(isInTmux: false)

    /// Blue noise, which no encoding makes small.
    func picture(_ graphics: Graphics, size: CellSize = large, isPartial: Bool = false) throws -> Rendition {
        if graphics == .kitty { layer = KittyPictures(usesPlaceholders: false, isInTmux: false) }
        var display = Display(colors: .direct, isUnicode: true)
        display.graphics = graphics
        var random = SeededRandom(seed: 1)
        let bitmap = Bitmap(size: PixelSize(size.columns * 8, size.rows * 16)) { x, _ in
            Pixel(UInt8(x % 100), UInt8.random(in: 0...100, using: &random), 255, 255)
        }
        let options = RenderOptions(box: size, filter: .none, display: display)
        let decoded = try Picture(decoding: bitmap.png(), toFit: nil)
        return try Rendition(of: decoded, options: options, kind: isPartial ? .partial : .finished) {}
    }

    /// The pictures stand side by side from the top left.
    @discardableResult
    func frame(_ pictures: Rendition..., isMoving: Bool = false, holdsPictures: Bool = false) -> Frame {
        var canvas = Canvas(columns: 60, rows: 24)
        var x = 0
        for picture in pictures {
            canvas.draw(picture, in: Rect(x: x, y: 0, width: picture.size.columns, height: picture.size.rows))
            x += picture.size.columns
        }
        let ration = Ration(bytes: rationBytes, isMoving: isMoving, holdsPictures: holdsPictures)
        let upload = rationer.trim(&canvas, to: ration, layer: &layer)
        let bytes = layer.show(&canvas)
        return Frame(canvas: canvas, sent: String(utf8: upload + bytes.beforeText + bytes.afterText))
    }

    func framesUntilSharp(_ picture: Rendition) -> [Frame] {
        var frames = [frame(picture)]
        while rationer.owesPictures, frames.count < 1000 { frames.append(frame(picture)) }
        return frames
    }

    func isBlueDraft(_ canvas: Canvas) -> Bool {
        let cells = canvas.cells(on: Rect(x: 0, y: 9, width: 39, height: 1))
        return cells.allSatisfy { cell in
            let background = cell.style.background
            return cell.scalars.x == 0x20 && background != .standard && background.number & 0xFF == 0xFF
        }
    }

    @Test(arguments: [Graphics.cells, .kitty, .sixel, .iterm2])
    func whileMovingALargePictureIsOnlyACheapDraft(graphics: Graphics) throws {
        let picture = try picture(graphics)
        frame(picture, isMoving: true)
        let second = frame(picture, isMoving: true)
        #expect(second.sent == "")
        #expect(isBlueDraft(second.canvas))
        #expect(second.canvas.cells.cost(at: .direct) < 11_000)
        #expect(rationer.owesPictures)
    }

    @Test func aPartialThumbnailWaitsForAFinishedPictureThatIsOwed() throws {
        let tiny = try picture(.kitty, size: CellSize(columns: 1, rows: 1), isPartial: true)
        #expect(frame(try picture(.kitty), tiny).canvas.placements.isEmpty)
        #expect(frame(tiny).canvas.placements.count == 1)
    }

    @Test func whilePicturesAreHeldEvenAThumbnailIsOnlyOwed() throws {
        #expect(frame(try picture(.kitty, size: Self.small), holdsPictures: true).sent == "")
        #expect(rationer.owesPictures)
    }

    @Test func aPartialPictureIsSharpAtRestWhereTheLineHasTimeForIt() throws {
        let picture = try picture(.kitty, isPartial: true)
        rationBytes = 100_000
        #expect(frame(picture, isMoving: true).canvas.placements.isEmpty)
        #expect(frame(picture).canvas.placements.count == 1)
    }

    @Test func atRestAPictureThatIsLongInComingGetsAFinerDraft() throws {
        let picture = try picture(.kitty, size: CellSize(columns: 60, rows: 23))
        let moving = frame(picture, isMoving: true).canvas.cells.cost(at: .direct)
        let resting = frame(picture).canvas.cells.cost(at: .direct)
        #expect(resting > moving)
        #expect(resting < 25_000)
    }

    @Test func whileMovingThumbnailsThatFitAreSent() throws {
        let shown = frame(try picture(.kitty), try picture(.kitty, size: Self.small), isMoving: true)
        #expect(shown.canvas.placements.map(\.area) == [Rect(x: 40, y: 0, width: 2, height: 1)])
    }

    @Test(arguments: [Graphics.cells, .kitty, .sixel, .iterm2])
    func atRestTheDraftComesFirstAndThenNothingMoreIsOwed(graphics: Graphics) throws {
        let picture = try picture(graphics)
        let frames = framesUntilSharp(picture)
        #expect(isBlueDraft(frames[0].canvas))
        #expect(!rationer.owesPictures)
        #expect(frame(picture, isMoving: true).sent == "")
        #expect(!rationer.owesPictures)
    }

    @Test func cellsSharpenAFewLinesAtATime() throws {
        let picture = try picture(.cells)
        let frames = framesUntilSharp(picture)
        var whole = Canvas(columns: 60, rows: 24)
        whole.draw(picture, in: Rect(picture.size))
        #expect(frames.count > 3)
        #expect(frames.last?.canvas.cells == whole.cells)
    }

    @Test func sixelComesInStripsOfWholeLines() throws {
        let frames = framesUntilSharp(try picture(.sixel))
        #expect(frames.map(\.canvas.placements.count) == [0, 1, 2, 3, 4, 5, 6])
        #expect(frames.last?.canvas.placements.map(\.area.y) == [0, 3, 6, 9, 12, 15])
    }

    @Test func kittyIsSentTwoChunksAFrameAndShowsThePictureWithTheLast() throws {
        let frames = framesUntilSharp(try picture(.kitty))
        #expect(frames.allSatisfy { $0.sent.utf8.count < 8400 })
        #expect(frames.filter { $0.sent.contains("a=t") }.count == 1)
        #expect(frames.lastIndex { isBlueDraft($0.canvas) } == frames.count - 2)
        #expect(frames.last?.sent.contains("a=p") == true)
    }

    @Test func anUploadIsBrokenOffBeforeAnyOtherCommand() throws {
        let large = try picture(.kitty)
        let small = try picture(.kitty, size: Self.small)
        frame(large)
        frame(large)
        #expect(frame(small, isMoving: true).sent.hasPrefix("\u{1B}_Gm=0,q=2;\u{1B}\\\u{1B}_Ga=t,"))
        frame(small, large)
        frame(small, large)
        #expect(String(utf8: layer.reset()).hasPrefix("\u{1B}_Gm=0,q=2;\u{1B}\\\u{1B}_Ga=d,"))
    }

    @Test(arguments: [Graphics.cells, .kitty, .sixel, .iterm2])
    func aLargePictureThatIsStillDownloadingStaysADraft(graphics: Graphics) throws {
        let picture = try picture(graphics, isPartial: true)
        frame(picture)
        let second = frame(picture)
        #expect(second.sent == "")
        #expect(isBlueDraft(second.canvas))
        #expect(!rationer.owesPictures)
    }

    @Test(arguments: [Graphics.cells, .sixel])
    func aDraftNeverCoversTextThatWasWrittenOverItsPicture(graphics: Graphics) throws {
        let picture = try picture(graphics)
        var canvas = Canvas(columns: 60, rows: 24)
        canvas.draw(picture, in: Rect(picture.size))
        canvas.write("help", in: Rect(x: 0, y: 3, width: 4, height: 1))
        _ = rationer.trim(&canvas, to: Ration(bytes: 8192, isMoving: true), layer: &layer)
        #expect(canvas.text[3].hasPrefix("help"))
    }
}
