import CWebP
import CWebPDemux
import Support

/// libwebp draws the frames over one another itself. It cannot be stopped inside one.
final class WebPFrames: FrameSource {
    private static let timeUnit: Seconds = 0.001

    private(set) var header: Decoding.Header = Decoding.Header(size: PixelSize(0, 0))
    /// libwebp keeps a pointer into the file, which an array would not promise to hold still.
    private let file: UnsafeMutableBufferPointer<UInt8>
    private var decoder: OpaquePointer?
    private var canvas: UnsafeMutablePointer<UInt8>?
    private var endOfLastFrame: Int32 = 0

    init(_ bytes: [UInt8]) throws {
        var features = WebPBitstreamFeatures()
        WebPGetFeatures(bytes, bytes.count, &features)
        let size = PixelSize(Int(features.width), Int(features.height))
        try size.checkLimitOfAnimation()

        file = .allocate(capacity: bytes.count)
        _ = file.initialize(fromContentsOf: bytes)
        var data = WebPData(bytes: file.baseAddress, size: file.count)
        decoder = WebPAnimDecoderNew(&data, nil)
        guard let decoder, let chunks = WebPAnimDecoderGetDemuxer(decoder) else {
            throw PictureFormat.webp.damaged("it has no frame")
        }
        header = Decoding.Header(
            size: size, profile: Decoding.chunk("ICCP", of: chunks), exif: Decoding.chunk("EXIF", of: chunks))
    }

    deinit {
        WebPAnimDecoderDelete(decoder)
        file.deallocate()
    }

    func drawNextFrame() -> Seconds? {
        var end: Int32 = 0
        guard WebPAnimDecoderGetNext(decoder, &canvas, &end) != 0 else { return nil }
        let duration = Seconds(end) - Seconds(endOfLastFrame)
        endOfLastFrame = end
        return duration * Self.timeUnit
    }

    func withCanvas(_ body: (UnsafePointer<UInt8>) throws -> Void) throws {
        if let canvas { try body(canvas) }
    }
}
