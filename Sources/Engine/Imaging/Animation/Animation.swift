import Platform
import Support

/// The frames of a GIF or a WebP, round and round. Each is drawn over those before it, so they come only in order.
/// For one thread at a time.
package final class Animation {
    /// As in browsers, a frame that asks for a hundredth of a second or less gets a tenth. Such files count on that.
    private static let longestUnmeantDuration: Seconds = 0.01
    private static let usualDuration: Seconds = 0.1
    /// The canvas, a copy to go back to, and a frame's own pixels.
    private static let canvasesHeld: Int = 3

    private let info: PictureInfo
    private let checkpoint: Checkpoint
    private let open: () throws -> any FrameSource
    private var source: any FrameSource

    /// `info` is what a decode of the same bytes gave.
    package init(_ bytes: [UInt8], info: PictureInfo, checkpoint: @escaping Checkpoint) throws {
        try info.size.checkLimitOfAnimation()
        try MemoryCap.require(Self.canvasesHeld * info.size.area * Bitmap.bytesPerPixel, to: "play it")
        self.info = info
        self.checkpoint = checkpoint
        switch try PictureFormat(of: bytes) {
        case .gif: open = { try GIFFrames(bytes, checkpoint: checkpoint) }
        case .webp: open = { try WebPFrames(bytes) }
        case let other: throw Failure("\(other.rawValue) does not play")
        }
        source = try open()
    }

    /// Draws the next frame, and returns how long it is to be shown. After the last one that is whole comes the first.
    package func advance() throws -> Seconds {
        try checkpoint()
        var duration: Seconds?
        do {
            duration = try source.drawNextFrame()
        } catch is Failure {
            duration = nil
        }
        if duration == nil {
            source = try open()
            duration = try source.drawNextFrame()
        }
        guard let duration else { throw info.format.damaged("it has no frame") }
        return duration <= Self.longestUnmeantDuration ? Self.usualDuration : duration
    }

    /// The frame that was drawn last, scaled, turned and coloured as a still picture would be.
    package func picture(toFit box: PixelSize) throws -> Picture {
        let decoding = Decoding(format: info.format, box: box, checkpoint: checkpoint)
        let size = source.header.size
        try decoding.accept(source.header)
        decoding.beginRows(of: size)
        try source.withCanvas { pixels in
            for y in 0..<size.height { try decoding.add(row: pixels + y * size.width * Bitmap.bytesPerPixel) }
        }
        return Picture(try decoding.result(), info: info)
    }
}

/// One round of an animation.
protocol FrameSource {
    /// Its size is the canvas's, once a frame has been drawn.
    var header: Decoding.Header { get }
    /// Returns the frame's duration, or nil if there are no more.
    func drawNextFrame() throws -> Seconds?
    func withCanvas(_ body: (UnsafePointer<UInt8>) throws -> Void) throws
}

extension PixelSize {
    func checkLimitOfAnimation() throws {
        guard area > Limits.animationMegapixels * 1_000_000 else { return }
        throw Failure("over the limit of \(Limits.animationMegapixels) megapixels to play")
    }
}
