import Foundation
import Graphics
import Imaging
import Support
import Testing

struct PixelArtTests {
    @Test(arguments: [(20, 1...1), (60, 2...4), (150, 0...0)])
    func forTmuxALongSixelIsCutAndOneThatIsTooLongBecomesCells(rows: Int, stripCounts: ClosedRange<Int>) throws {
        var display = Display(colors: .direct, isUnicode: true)
        display.graphics = .sixel
        display.holdsFewSixels = true
        let options = RenderOptions(box: CellSize(columns: 60, rows: rows), filter: .none, display: display)
        let noise = try picture(480, rows * 16) { _, _ in Pixel(SIMD3.random(in: 0...255), 255) }
        let rendition = try Rendition(of: noise, options: options) {}
        let strips = rendition.pixelArt?.stripsForTmux ?? []
        #expect(stripCounts.contains(strips.count))
        #expect(strips.allSatisfy { $0.art.bytes.count < 1 << 20 })
        #expect(strips.isEmpty != rendition.cells.isEmpty)
        #expect(display.forThumbnails.graphics == .cells)
    }

    /// Of a red square.
    func art(_ options: RenderOptions) throws -> PixelArt {
        let square = try picture(10, 10) { _, _ in red }
        let rendition = try Rendition(of: square, options: options) {}
        return try #require(rendition.pixelArt)
    }

    func decoded(base64 text: some Sequence<UInt8>) throws -> Picture {
        let file = try #require(Data(base64Encoded: Data(text)))
        return try Picture(decoding: Array(file), toFit: nil)
    }

    @Test func kittyGetsAPNGThatFillsItsCellsWithClearMargins() throws {
        let art = try art(options(.kitty, columns: 9, rows: 2))
        let sent = try decoded(base64: art.bytes).bitmap
        #expect(art.painted == PixelSize(30, 30))
        try #require(sent.size == PixelSize(32, 32))
        #expect(sent[0, 0] == .zero)
        #expect(sent[1, 1] == red)
        #expect(sent[30, 30] == red)
        #expect(sent[31, 31] == .zero)
    }

    @Test(arguments: [(2, "width=4;height=2", PictureFormat.png), (13, "width=26;height=13", PictureFormat.jpeg)])
    func iTerm2GetsAJPEGOnlyOfALargePicture(rows: Int, cells: String, format: PictureFormat) throws {
        let bytes = try art(options(.iterm2, columns: 40, rows: rows)).bytes
        let colon = try #require(bytes.firstIndex(of: UInt8(ascii: ":")))
        let info = try decoded(base64: bytes[colon...].dropFirst().dropLast()).info
        let size = try #require(info.byteCount)
        #expect(
            String(utf8: bytes[..<colon]) == "\u{1B}]1337;File=inline=1;size=\(size);\(cells);preserveAspectRatio=1")
        #expect(info.format == format)
        #expect(bytes.last == 0x07)
    }

    @Test func sixelIsOneSequenceOfWholeBands() throws {
        let art = try art(options(.sixel, columns: 2, rows: 3))
        let text = String(utf8: art.bytes)
        #expect(art.painted == PixelSize(16, 16))
        #expect(text.hasPrefix("\u{1B}P"))
        #expect(text.contains("\"1;1;16;18#"))
        #expect(text.hasSuffix("\u{1B}\\"))
    }
}
