import Foundation
import Imaging
import Testing

@testable import Harness

/// Pictures in each protocol, on a terminal whose cells are 2×6 pixels.
struct SentPictureTests {
    static let red = Pixel(255, 0, 0, 255)
    static let blue = Pixel(0, 0, 255, 255)

    let screen = Emulator(columns: 20, rows: 4, personality: Personality(cell: PixelSize(2, 6)))
    /// A file of two cells, red and then blue, in base64.
    let file: String

    init() throws {
        let bitmap = Bitmap(size: PixelSize(4, 6)) { x, _ in x < 2 ? Self.red : Self.blue }
        file = Data(try bitmap.png()).base64EncodedString()
    }

    func sendToKitty(_ keys: String, _ chunk: String = "") {
        screen.feed("\u{1B}_G\(keys);\(chunk)\u{1B}\\")
    }

    func firstPixels(onLine y: Int) -> [Pixel?] {
        (0..<4).map { screen.pixel(x: $0, y: y) }
    }

    @Test func sixelHasAPaletteRepeatsOverprintingAndBands() {
        let bitmap = SixelDecoder.decode(Array(#""1;1;3;7#1;2;100;0;0#2;2;0;0;100#1!3@$#2?A-#2@"#.utf8)[...])
        #expect(bitmap.size == PixelSize(3, 7))
        #expect((0..<3).map { bitmap[$0, 0] } == [Self.red, Self.red, Self.red])
        #expect((0..<3).map { bitmap[$0, 1] } == [.zero, Self.blue, .zero])
        #expect((0..<3).map { bitmap[$0, 6] } == [Self.blue, .zero, .zero])
    }

    @Test func aSixelPictureCoversEveryCellThatItTouches() {
        screen.feed("\u{1B}[2;2H\u{1B}P0;1;0q\"1;1;3;6#1;2;100;0;0!3~\u{1B}\\")
        #expect(firstPixels(onLine: 1) == [nil, Self.red, Self.red, nil])
        #expect(firstPixels(onLine: 2) == [nil, nil, nil, nil])
        #expect(screen.pictureCounts.received == 1)
    }

    @Test func textErasesOnlyItsOwnCellOfAnITerm2Picture() {
        screen.feed("\u{1B}]1337;File=inline=1;width=2;height=1:\(file)\u{7}")
        #expect(firstPixels(onLine: 0) == [Self.red, Self.blue, nil, nil])
        screen.feed("\u{1B}[1;1Hx")
        #expect(firstPixels(onLine: 0) == [nil, Self.blue, nil, nil])
    }

    @Test func aKittyPictureComesInChunksAndShowsOnceItIsPlaced() {
        sendToKitty("a=t,i=7,m=1", String(file.prefix(8)))
        #expect(screen.pictureCounts.held == 0)
        sendToKitty("m=0", String(file.dropFirst(8)))
        #expect(screen.pictureCounts.held == 1)
        #expect(firstPixels(onLine: 0) == [nil, nil, nil, nil])
        screen.feed(" ")
        sendToKitty("a=p,i=7,c=2,r=1")
        #expect(firstPixels(onLine: 0) == [nil, Self.red, Self.blue, nil])
    }

    @Test func aKittyChunkOverTheProtocolsLimitIsIgnored() {
        sendToKitty("a=t,i=1", String(repeating: "A", count: 4096))
        sendToKitty("a=t,i=2", String(repeating: "A", count: 4097))
        #expect(screen.pictureCounts.received == 1)
    }

    @Test func freeingOneKittyPictureFreesAllThatHaveNoPlace() {
        for id in 1...3 { sendToKitty("a=t,i=\(id)", file) }
        sendToKitty("a=p,i=3,c=2,r=1")
        sendToKitty("a=d,d=i,i=1")
        #expect(screen.pictureCounts.held == 3)
        sendToKitty("a=d,d=I,i=1")
        #expect(Array(screen.kitty.held.keys) == [3])
    }

    @Test func clearingTheScreenFreesAKittysPictures() {
        sendToKitty("a=t,i=1", file)
        screen.feed("\u{1B}[2J")
        #expect(screen.pictureCounts == Emulator.PictureCounts(received: 1, held: 0))
    }

    @Test func aPlaceholderShowsThePartThatItsMarksName() {
        let zero = "\u{305}"
        let one = "\u{30D}"
        sendToKitty("a=T,U=1,i=\(0x0100_0005)", file)
        screen.feed("\u{1B}[35m\u{10EEEE}\(zero)\(one)\(one)\u{10EEEE}\(zero)\(zero)\(one)")
        #expect(firstPixels(onLine: 0) == [Self.blue, Self.red, nil, nil])
    }
}
