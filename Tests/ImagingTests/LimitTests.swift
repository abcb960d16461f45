import CWebP
import CWebPDemux
import Harness
import Platform
import Testing

@testable import Fixtures
@testable import Imaging

/// A picture that is too large is not called damaged.
struct LimitTests {
    func reasonForRefusing(_ bytes: [UInt8]) -> String {
        failure { try Picture(decoding: bytes, toFit: PixelSize(8, 8)) }
    }

    @Test(arguments: [PixelSize(1, 1_000_001), PixelSize(1_000_001, 1)])
    func aSideOverAMillionPixelsMeetsANamedLimit(size: PixelSize) {
        #expect(reasonForRefusing(BlackPNG.file(of: size)) == "\(size) is over the limit of 1,000,000 pixels a side")
    }

    @Test func aSideOfAMillionPixelsIsRead() {
        #expect(reasonForRefusing(BlackPNG.file(of: PixelSize(1_000_000, 1))) == "")
    }

    @Test func aJPEGThatIsTooWideToReadMeetsANamedLimit() throws {
        var bytes = try Bitmap(size: PixelSize(8, 8)).jpeg()
        let frame = try #require(bytes.firstRange(of: [0xFF, 0xC0])).lowerBound
        bytes[frame + 7] = 0xFF
        bytes[frame + 8] = 0xF0
        #expect(reasonForRefusing(bytes) == "over the limit of 65,500 pixels a side for a JPEG")
    }

    @Test func aJPEGThatIsTooWideToWriteMeetsANamedLimit() {
        #expect(failure { try Bitmap(size: PixelSize(65_500, 1)).jpeg() } == "")
        #expect(
            failure { try Bitmap(size: PixelSize(65_501, 1)).jpeg() }
                == "65501×1 is over the limit of 65,500 pixels a side for a JPEG; try --convert png, or --size")
    }

    @Test func anEncoderStopsAtACancel() {
        let bitmap = Bitmap(size: PixelSize(8, 8))
        #expect(throws: CancellationError.self) { try bitmap.png { throw CancellationError() } }
        #expect(throws: CancellationError.self) { try bitmap.jpeg { throw CancellationError() } }
    }

    @Test(arguments: [("xc:red", "true", 5000), ("plasma:", "true", 40_000), ("plasma:", "false", 0)])
    func theMemoryForAWebPDependsOnHowItIsStored(source: String, isLossless: String, memory: Int) throws {
        let workspace = try Workspace()
        let path = workspace.path("a.webp")
        try workspace.run(["convert", "-size", "100x100", source, "-define", "webp:lossless=" + isLossless, path])
        let riffHeaderLength = 12
        try Files.read(path).dropFirst(riffHeaderLength).withUnsafeBufferPointer { frame in
            #expect(WebPData(bytes: frame.baseAddress, size: frame.count).memoryToDecode == memory)
        }
    }
}
