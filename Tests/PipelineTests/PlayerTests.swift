import Bytes
import Graphics
import Harness
import Imaging
import Pipeline
import Platform
import Requests
import Support
import Testing

@testable import Fixtures

/// On a clock that the test moves. The frames are red, lime, blue and white, a tenth of a second each.
final class PlayerTests {
    let bytes = FakeBytes()
    let player: Player
    let file: [UInt8]

    init() throws {
        let workspace = try Workspace()
        file = try Files.read(workspace.convert("-size 8x8 -delay 10 xc:red xc:lime xc:blue xc:white", to: "a.gif"))
        let display = Display(colors: .direct, isUnicode: true)
        let options = RenderOptions(box: CellSize(columns: 2, rows: 1), filter: .none, display: display)
        let request = PictureRequest(key: WorkKey(row: 0, purpose: .preview), picture: .web("a"), options: options)
        player = Player(bytes: bytes, wakeUp: try WakeUp())
        player.show(request, still: try Rendition(of: Picture(decoding: file, toFit: nil), options: options) {})
    }

    deinit {
        player.stop()
    }

    /// The colour on screen, once the next frame is ready and waits for its time.
    func colour(at time: Seconds) throws -> Pixel? {
        bytes.answer(.web("a"), with: .success(Payload(whole: file)))
        try waitUntil("a frame waits") {
            player.advance(at: time) { _ in 0 }
            return player.nextUpdate != nil
        }
        return player.frame?.unfiltered.bitmap[0, 0]
    }

    @Test func aFrameStaysForItsTime() throws {
        #expect(try colour(at: 0) == Pixel(255, 0, 0, 255))
        #expect(try colour(at: 0.09) == Pixel(255, 0, 0, 255))
        #expect(try colour(at: 0.11) == Pixel(0, 255, 0, 255))
    }

    @Test func framesAreLeftOutToKeepTime() throws {
        _ = try colour(at: 0)
        var blues = 0
        try waitUntil("the fourth frame shows") {
            player.advance(at: 0.33) { _ in 0 }
            if player.frame?.unfiltered.bitmap[0, 0] == Pixel(0, 0, 255, 255) { blues += 1 }
            return player.frame?.unfiltered.bitmap[0, 0] == Pixel(255, 255, 255, 255)
        }
        #expect(blues == 0)
    }

    @Test func aFrameWaitsForTheLine() throws {
        _ = try colour(at: 0)
        player.advance(at: 1) { _ in 5 }
        #expect(player.nextUpdate == 5)
        player.advance(at: 1) { _ in nil }
        #expect(player.hindrance == .slowLine)
        #expect(player.nextUpdate == nil)
    }

    @Test func anAnimationThatLeavesHangsUp() {
        player.show(nil, still: nil)
        #expect(bytes.cancelled == [.web("a")])
    }
}
