import Support

/// One decode under way. A decoder tells it the header, then the size of its rows, then each row.
/// Every call is a chance to stop.
final class Decoding {
    enum Colours { case rgb, grey, cmyk }

    struct Header {
        let size: PixelSize
        var colours: Colours = .rgb
        var hasAlpha: Bool = true
        /// What the decoder will allocate.
        var workingMemory: Int = 0
        var profile: [UInt8] = []
        var exif: [UInt8] = []
    }

    let checkpoint: Checkpoint
    /// What a callback threw, kept while C code unwinds.
    var interruption: (any Error)?
    let format: PictureFormat
    /// Set beforehand where the header's own EXIF must not decide.
    var orientation: Orientation?
    private var reserved: Int = 0
    private let box: PixelSize?
    private var header: Header = Header(size: PixelSize(0, 0))
    private var target: PixelSize = PixelSize(0, 0)
    private var scaler: AreaScaler?

    init(format: PictureFormat, box: PixelSize?, checkpoint: @escaping Checkpoint) {
        self.format = format
        self.box = box
        self.checkpoint = checkpoint
    }

    deinit {
        MemoryBudget.decodes.giveBack(reserved)
    }

    var cutOff: Failure { Failure("the \(format.rawValue) is cut off") }

    func damaged(_ detail: String) -> Failure {
        Failure("damaged \(format.rawValue): \(detail)")
    }

    /// Returns the size that is wanted, for decoders that can scale as they go.
    @discardableResult
    func accept(_ header: Header) throws -> PixelSize {
        guard header.size.width > 0, header.size.height > 0 else { throw damaged("it has no pixels") }
        guard header.size.area <= Limits.megapixels * 1_000_000 else {
            throw Failure("\(header.size) is over the limit of \(Limits.megapixels) megapixels")
        }
        self.header = header
        orientation = orientation ?? Exif(header.exif[...]).orientation
        let storedBox = box.flatMap { orientation?.turned($0) }
        target = storedBox.flatMap { header.size.fits(in: $0) ? nil : header.size.fitted(in: $0) } ?? header.size
        let memory = header.workingMemory + target.area * 4
        try MemoryBudget.decodes.take(memory, checkpoint: checkpoint)
        reserved += memory
        return target
    }

    /// Each pixel of the rows stands for `step` by `step` of a picture of this size.
    func beginRows(of size: PixelSize, step: Int = 1) {
        let reachable = PixelSize(
            min(max(1, size.width / step), target.width), min(max(1, size.height / step), target.height))
        scaler = AreaScaler(from: size, step: step, to: reachable, hasAlpha: header.hasAlpha)
    }

    func add(row: UnsafePointer<UInt8>) throws {
        try checkpoint()
        scaler?.add(row: row)
    }

    /// All the rows at once, for a frame that lies somewhere on a transparent canvas.
    func addRows(
        of canvas: PixelSize, frameAt origin: (x: Int, y: Int), size: PixelSize, pixelAt: (_ x: Int, _ y: Int) -> Pixel
    ) throws {
        beginRows(of: canvas)
        let columns = (origin.x..<origin.x + size.width).clamped(to: 0..<canvas.width)
        var row = Bitmap(size: PixelSize(canvas.width, 1))
        for y in 0..<canvas.height {
            let isInFrame = (0..<size.height).contains(y - origin.y)
            for x in columns { row.pixels[x] = isInFrame ? pixelAt(x - origin.x, y - origin.y) : .zero }
            try row.withBytes(add)
        }
    }

    var originalSize: PixelSize { orientation?.turned(header.size) ?? header.size }

    func result() throws -> Bitmap {
        guard let scaler = scaler.take(), scaler.isComplete else { throw cutOff }
        // After scaling, both of these touch far fewer pixels.
        var bitmap = scaler.result
        bitmap.convertToSRGB(from: header.colours, profile: header.profile)
        return orientation?.turned(bitmap) ?? bitmap
    }
}
