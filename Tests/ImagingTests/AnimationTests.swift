import Harness
import Imaging
import Platform
import Support
import Testing

@testable import Fixtures

struct AnimationTests {
    static let red = Pixel(255, 0, 0, 255)
    static let blue = Pixel(0, 0, 255, 255)

    let workspace: Workspace

    init() throws {
        workspace = try Workspace()
    }

    func file(_ arguments: String, _ name: String = "a.gif") throws -> [UInt8] {
        try Files.read(workspace.convert(arguments, to: name))
    }

    func animation(_ bytes: [UInt8], checkpoint: @escaping Checkpoint = {}) throws -> Animation {
        try Animation(bytes, info: PictureInfo(verifying: bytes) {}, checkpoint: checkpoint)
    }

    func frames(of animation: Animation, count: Int) throws -> [(duration: Seconds, bitmap: Bitmap)] {
        try (0..<count).map { _ in (try animation.advance(), try animation.picture(toFit: PixelSize(16, 16)).bitmap) }
    }

    @Test(arguments: ["a.gif", "a.webp"]) func framesComeInOrderWithTheirTimesAndThenAgain(name: String) throws {
        let gif = try workspace.convert("-size 32x32 -delay 20 xc:red -delay 50 xc:blue", to: "a.gif")
        try workspace.runToSuccess(["gif2webp", gif, "-o", workspace.path("a.webp")])
        let bytes = try Files.read(workspace.path(name))
        #expect(try PictureInfo(verifying: bytes) {}.isAnimated)
        let frames = try frames(of: animation(bytes), count: 3)
        #expect(frames.map(\.duration) == [0.2, 0.5, 0.2])
        for (frame, colour) in zip(frames, [Self.red, Self.blue, Self.red]) {
            #expect(frame.bitmap[8, 8].isNear(colour, within: 8))
        }
    }

    @Test(arguments: ["a.gif", "a.webp"]) func oneFrameIsNoAnimation(name: String) throws {
        #expect(try !PictureInfo(verifying: file("-size 8x8 xc:red", name)) {}.isAnimated)
    }

    /// The second frame is a blue corner, and the third a speck elsewhere.
    @Test(arguments: [("None", blue), ("Background", .zero), ("Previous", red)])
    func aFrameIsDisposedOfAsItAsks(disposal: String, corner: Pixel) throws {
        let bytes = try file(
            "-dispose None -size 16x16 xc:red -dispose \(disposal) -size 4x4 xc:blue -page +12+12 -size 1x1 xc:lime")
        let frames = try frames(of: animation(bytes), count: 3)
        #expect(frames[1].bitmap[1, 1] == Self.blue)
        #expect(frames[2].bitmap[1, 1] == corner)
        #expect(frames[2].bitmap[8, 8] == Self.red)
    }

    @Test func aFrameWithoutATimeGetsATenthOfASecond() throws {
        #expect(try animation(file("-size 8x8 -delay 0 xc:red xc:blue")).advance() == 0.1)
    }

    @Test func anAnimationThatIsCutOffPlaysTheFramesThatAreWhole() throws {
        let bytes = try file("-size 16x16 xc:red xc:blue plasma:").dropLast(40)
        let frames = try frames(of: animation(Array(bytes)), count: 3)
        #expect(frames.map { $0.bitmap[0, 0] } == [Self.red, Self.blue, Self.red])
    }

    @Test func aHugeAnimationIsRefusedByItsLimit() throws {
        var bytes = try file("-size 8x8 xc:red xc:blue")
        bytes[6...9] = [0x00, 0x0C, 0x00, 0x0C]
        #expect(failure { try animation(bytes) } == "over the limit of 9 megapixels to play")
    }

    @Test func aCancelIsNotTakenForTheEnd() throws {
        let checkpointsLeft = Locked(10)
        let animation = try animation(file("-size 32x32 xc:red xc:blue")) {
            checkpointsLeft.withLock { $0 -= 1 }
            if checkpointsLeft.current == 0 { throw CancellationError() }
        }
        #expect(throws: CancellationError.self) { try animation.advance() }
    }
}
