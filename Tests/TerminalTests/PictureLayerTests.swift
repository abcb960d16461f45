import Graphics
import ScreenBasics
import Support
import Testing

@testable import Terminal

struct PictureLayerTests {
    /// What a layer sends for a frame of 8 by 4 cells that has the picture at the left, from a row down.
    private func show(
        _ picture: Rendition?, atRow y: Int = 0, on layer: inout some PictureLayer
    ) -> (before: String, after: String) {
        var canvas = Canvas(columns: 8, rows: 4)
        if let picture { canvas.draw(picture, in: Rect(x: 0, y: y, width: 2, height: 2)) }
        let bytes = layer.show(&canvas)
        return (readable(bytes.beforeText), readable(bytes.afterText))
    }

    /// With ^ for an escape, and N for kitty's random ids.
    private func readable(_ bytes: [UInt8]) -> String {
        String(utf8: bytes).replacing("\u{1B}", with: "^").replacing(/,i=\d+/, with: ",i=N")
    }

    @Test func kittyIsSentAPictureOnceHoweverItMoves() throws {
        let picture = try smallPicture(as: .kitty)
        var layer = KittyPictures(usesPlaceholders: false, isInTmux: false)
        #expect(show(picture, on: &layer).before.hasPrefix("^_Ga=t,f=100,i=N,m=0,q=2;iVBOR"))
        #expect(show(picture, on: &layer).after == "")
        #expect(show(nil, on: &layer).after == "^7^[m^_Ga=d,d=i,i=N,q=2;^\\^8")
        let moved = show(picture, atRow: 1, on: &layer)
        #expect(moved.before == "")
        #expect(moved.after == "^7^[m^[2;1H^_Ga=p,i=N,p=1,c=2,r=2,C=1,q=2;^\\^8")
        #expect(readable(layer.reset()) == "^_Ga=d,d=I,i=N,q=2;^\\")
    }

    @Test func aLongPictureGoesInChunks() {
        let payload = Array(repeating: UInt8(ascii: "A"), count: 4097)
        let sent = readable(KittyCommands(isInTmux: false).transmit(payload, part: payload.indices, id: 1))
        let chunk = String(repeating: "A", count: 4096)
        #expect(sent == "^_Ga=t,f=100,i=N,m=1,q=2;\(chunk)^\\^_Gm=0,q=2;A^\\")
    }

    @Test func throughTmuxEachEscapeIsDoubled() {
        #expect(readable(KittyCommands(isInTmux: true).free(id: 1)) == "^Ptmux;^^_Ga=d,d=I,i=N,q=2;^^\\^\\")
    }

    @Test func aPlaceholderNamesItsRowColumnAndPicture() {
        let cells = Placeholder.line(id: 0x0200_0005, row: 1, width: 2).cells
        #expect(cells.map(\.scalars) == [[0x10EEEE, 0x30D, 0x305, 0x30E], [0x10EEEE, 0x30D, 0x30D, 0x30E]])
        #expect(cells.map(\.style.foreground.number) == [5, 5])
    }

    @Test func aSixelThatMovesIsErasedAndPaintedAgain() throws {
        let picture = try smallPicture(as: .sixel)
        var layer = PaintedPictures(isInTmux: false)
        #expect(show(picture, on: &layer).after.hasPrefix("^7^[m^[1;1H^P"))
        #expect(show(picture, on: &layer).after == "")
        let moved = show(picture, atRow: 1, on: &layer)
        #expect(moved.before == "^7^[m^[1;1H^[2X^[2;1H^[2X^8")
        #expect(moved.after.hasPrefix("^7^[m^[2;1H^P"))
    }

    @Test func inTmuxASixelIsLeftAloneUntilItIsWrittenOverAndNeverPaintedOver() throws {
        let picture = try smallPicture(as: .sixel)
        var layer = PaintedPictures(isInTmux: true)
        _ = show(picture, on: &layer)
        #expect(show(picture, on: &layer).before == "")
        #expect(show(try smallPicture(as: .sixel), on: &layer).before == "^7^[m^[1;1H  ^[2;1H  ^8")
    }

    @Test func anITerm2PictureIsErasedByWritingOverIt() throws {
        var layer = PaintedPictures(isInTmux: false)
        _ = show(try smallPicture(as: .iterm2), on: &layer)
        #expect(readable(layer.reset()) == "^7^[m^[1;1H  ^[2;1H  ^8")
    }

    @Test func nothingIsPaintedOnTheLastLine() throws {
        var layer = PaintedPictures(isInTmux: false)
        #expect(show(try smallPicture(as: .sixel), atRow: 2, on: &layer).after == "")
    }
}
