import Support

/// giflib gives each frame as it is stored, which is only what has changed. This draws them over one another.
final class GIFFrames: FrameSource {
    private let file: GIFFile
    private var canvas: Bitmap = Bitmap(size: PixelSize(0, 0))
    private var lastFrame: GIFFile.Frame?
    /// The canvas before the last frame, if that frame asks to be taken back.
    private var saved: Bitmap?

    init(_ bytes: [UInt8], checkpoint: @escaping Checkpoint) throws {
        file = try GIFFile(bytes, checkpoint: checkpoint)
    }

    var header: Decoding.Header { Decoding.Header(size: canvas.size) }

    func drawNextFrame() throws -> Seconds? {
        guard let frame = try file.nextFrame() else { return nil }
        try frame.area.size.checkLimitOfAnimation()
        let indices = try file.readPixels(of: frame).indices
        if let lastFrame {
            dispose(of: lastFrame)
        } else {
            let size = file.canvas(holding: frame)
            try size.checkLimitOfAnimation()
            canvas = Bitmap(size: size)
        }
        saved = frame.disposal == .restored ? canvas : nil
        lastFrame = frame

        forEachPixel(in: frame.area) { x, y in
            let index = indices[(y - frame.area.top) * frame.area.size.width + x - frame.area.left]
            let pixel = frame.palette[Int(index)]
            if pixel.w > 0 { canvas[x, y] = pixel }
        }
        return frame.duration
    }

    func withCanvas(_ body: (UnsafePointer<UInt8>) throws -> Void) throws {
        try canvas.withBytes(body)
    }

    private func dispose(of frame: GIFFile.Frame) {
        switch frame.disposal {
        case .kept: break
        case .cleared: forEachPixel(in: frame.area) { x, y in canvas[x, y] = .zero }
        case .restored: canvas = saved ?? canvas
        }
    }

    /// What sticks out of the canvas is left out.
    private func forEachPixel(in area: PixelRect, _ body: (_ x: Int, _ y: Int) -> Void) {
        let columns = area.columns.clamped(to: 0..<canvas.size.width)
        for y in area.rows.clamped(to: 0..<canvas.size.height) {
            for x in columns { body(x, y) }
        }
    }
}
