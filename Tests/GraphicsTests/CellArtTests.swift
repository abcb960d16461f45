import Graphics
import Imaging
import Support
import Testing

struct CellArtTests {
    func backgrounds(ofDraft picture: Picture, _ options: RenderOptions) throws -> [Int32] {
        let draft = try #require(Rendition(draftOf: picture, options: options))
        return draft.cells.map(\.style.background.number)
    }

    @Test func anEdgeInsideACellIsDrawnWithABlock() throws {
        let halves = try picture(8, 16) { _, y in y < 8 ? red : blue }
        let rendition = try Rendition(of: halves, options: options(columns: 1, rows: 1)) {}
        let style = try #require(rendition.cells.first?.style)
        // Either half block will do, with its colours the right way round.
        let isUpperHalf = rendition.characters == "▀"
        let top = isUpperHalf ? style.foreground : style.background
        let bottom = isUpperHalf ? style.background : style.foreground
        #expect(["▀", "▄"].contains(rendition.characters))
        #expect(top.number == 0xFF0000)
        #expect(bottom.number == 0x0100FF)
    }

    @Test func withoutUnicodeThereAreOnlySpaces() throws {
        let halves = try picture(16, 16) { _, y in y < 8 ? red : blue }
        let rendition = try Rendition(of: halves, options: options(columns: 2, rows: 1, isUnicode: false)) {}
        #expect(rendition.characters == "  ")
    }

    @Test(arguments: [(true, " ▒█"), (false, " =@")])
    func withoutColourBrightnessIsAShade(isUnicode: Bool, characters: String) throws {
        let greys: [UInt8] = [0, 128, 255]
        let steps = try picture(24, 16) { x, _ in Pixel(SIMD3(repeating: greys[x / 8]), 255) }
        let options = options(columns: 3, rows: 1, colors: .none, isUnicode: isUnicode)
        #expect(try Rendition(of: steps, options: options) {}.characters == characters)
    }

    @Test func cellArtCanBeStoppedBetweenLines() throws {
        let tall = try picture(8, 160) { _, _ in red }
        let calls = Locked(0)
        #expect(throws: CancellationError.self) {
            try Rendition(of: tall, options: options(columns: 1, rows: 10)) {
                calls.withLock { $0 += 1 }
                if calls.current == 5 { throw CancellationError() }
            }
        }
        #expect(calls.current == 5)
    }

    @Test func aDraftHasOneFlatColourACell() throws {
        let halves = try picture(16, 16) { x, _ in x < 8 ? red : Pixel(74, 75, 115, 255) }
        #expect(try backgrounds(ofDraft: halves, options(columns: 2, rows: 1)) == [0xFF0707, 0x4F4F77])
        #expect(try backgrounds(ofDraft: halves, options(columns: 2, rows: 1, colors: .indexed)) == [196, 24])
    }

    @Test func thereIsNoDraftWithFewColoursOrNoGraphics() throws {
        let plain = try picture(8, 16) { _, _ in red }
        #expect(Rendition(draftOf: plain, options: options(columns: 1, rows: 1, colors: .sixteen)) == nil)
        #expect(Rendition(draftOf: plain, options: options(.none, columns: 1, rows: 1)) == nil)
    }

    @Test func chequersShowThroughATransparentPicture() throws {
        let clear = try picture(32, 16) { _, _ in .zero }
        let colours = try backgrounds(ofDraft: clear, options(columns: 4, rows: 1))
        #expect(colours == [0xB7B7B7, 0xB7B7B7, 0x878787, 0x878787])
    }

    @Test func theFilterChangesTheCellsButNotThePictureThatIsKept() throws {
        let plain = try picture(8, 16) { _, _ in red }
        let options = options(columns: 1, rows: 1, isUnicode: false, filter: .grayscale)
        let rendition = try Rendition(of: plain, options: options) {}
        #expect(rendition.cells.map(\.style.background.number) == [0x4C4C4C])
        #expect(rendition.unfiltered.bitmap[0, 0] == red)
    }

    @Test func pureBluesAreNotTakenForPaletteColours() {
        #expect(Color(rgb: 0x0000FF).number == 0x0100FF)
        #expect(Color(rgb: 0x000100).number == 0x000100)
    }

    @Test func aThumbnailAboveAnotherLeavesHalfALineOfTheBackground() throws {
        let stacked = options(columns: 6, rows: 3, isStacked: true)
        let rendition = try Rendition(of: picture(40, 40) { _, _ in red }, options: stacked) {}
        #expect(rendition.size == CellSize(columns: 5, rows: 3))
        #expect(rendition.cells.suffix(5) == Array(repeating: Cell("▀", Style(Color(rgb: 0xFF0000))), count: 5))
    }

    @Test func withoutUnicodeALineIsDrawnBetweenThumbnails() throws {
        let stacked = options(columns: 2, rows: 2, isUnicode: false, isStacked: true)
        let rendition = try Rendition(of: picture(16, 32) { _, _ in red }, options: stacked) {}
        #expect(rendition.cells.map(\.style.emphasis) == [[], [], .underline, .underline])
    }

    @Test func withEightColoursGreysAreMixedFromBlackAndWhite() throws {
        let greys: [UInt8] = [0, 55, 115, 180, 235]
        let steps = try picture(40, 16) { x, _ in Pixel(SIMD3(repeating: greys[x / 8]), 255) }
        let cells = try Rendition(of: steps, options: options(columns: 5, rows: 1, colors: .eight)) {}.cells
        #expect(Set(cells.flatMap { [$0.style.foreground.number, $0.style.background.number] }) == [0, 7])
        #expect(Set(cells.map { "\($0)" }).count == greys.count)
    }
}
