import Platform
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
        var memoryFreedBeforeRows: Int = 0
        var profile: [UInt8] = []
        var exif: [UInt8] = []
    }

    /// The part of a canvas that one frame of an animation covers.
    struct Frame {
        let left: Int
        let top: Int
        let size: PixelSize
    }

    /// Ends a decode that wants only the header.
    struct HeaderIsRead: Error {}

    /// The scaler's sums and a decoder's few rows. They matter only in a very wide picture.
    private static let bytesPerColumn: Int = 32

    let format: PictureFormat
    /// Whether the bytes are only the start of a file. Running out of them then ends the rows, and is no failure.
    let isPartial: Bool
    let checkpoint: Checkpoint
    /// The rows are as good as the picture with its sides divided by this. It is 1 unless passes are missing.
    var grain: Int = 1
    /// What a callback threw, kept while C code unwinds.
    var interruption: (any Error)?
    /// Whether the decoder turns the picture upright itself, so that its EXIF block must not turn it again.
    var decoderTurnsPicture: Bool = false
    /// What the caller needs for as long as the decode lasts, to be counted with the decode's own.
    var memoryOfCaller: Int = 0
    var wantsOnlyHeader: Bool = false
    private let box: PixelSize?
    private(set) var header: Header = Header(size: PixelSize(0, 0))
    private(set) var orientation: Orientation = .upright
    private(set) var target: PixelSize = PixelSize(0, 0)
    private var reservedMemory: Int = 0
    private var scaler: AreaScaler?

    init(format: PictureFormat, box: PixelSize?, isPartial: Bool = false, checkpoint: @escaping Checkpoint) {
        self.format = format
        self.isPartial = isPartial
        self.box = box
        self.checkpoint = checkpoint
    }

    deinit {
        MemoryBudget.decodes.giveBack(reservedMemory)
    }

    var cutOff: Failure { Failure("the \(format.rawValue) is cut off") }

    var outOfMemory: Failure { .outOfMemory(to: task) }

    func damaged(_ detail: String) -> Failure {
        Failure("damaged \(format.rawValue): \(detail)")
    }

    /// Returns the size that is wanted, for decoders that can scale as they go.
    @discardableResult
    func accept(_ header: Header) throws -> PixelSize {
        guard header.size.width > 0, header.size.height > 0 else { throw damaged("it has no pixels") }
        self.header = header
        orientation = orientation(for: header)
        if wantsOnlyHeader { throw HeaderIsRead() }
        try check(header.size)
        target = wantedSize(for: header)

        let resultMemory = target.area * Bitmap.bytesPerPixel
        let rowMemory = header.size.width * Self.bytesPerColumn
        let memory = header.workingMemory + rowMemory + max(0, resultMemory - header.memoryFreedBeforeRows)
        try reserve(memory + memoryOfCaller)
        return target
    }

    /// As the pixels are stored, before they are turned upright.
    func wantedSize(for header: Header) -> PixelSize {
        guard let box else { return header.size }
        let storedBox = orientation(for: header).turned(box)
        return header.size.fits(in: storedBox) ? header.size : header.size.fitted(in: storedBox)
    }

    /// Each pixel of the rows stands for `step` by `step` of a picture of this size.
    func beginRows(of size: PixelSize, step: Int = 1) {
        // The scaler cannot make more pixels than it is given.
        let given = PixelSize(max(1, size.width / step), max(1, size.height / step))
        let reachable = PixelSize(min(given.width, target.width), min(given.height, target.height))
        scaler = AreaScaler(from: size, step: step, to: reachable, hasAlpha: header.hasAlpha)
    }

    func add(row: UnsafePointer<UInt8>) throws {
        try checkpoint()
        scaler?.add(row: row)
    }

    /// All the rows at once, for a frame that lies somewhere on a transparent canvas. They end where the frame's do, if
    /// only some of those have arrived.
    func addRows(
        of canvas: PixelSize, with frame: Frame, arrivedRows: Int, pixelAt: (_ x: Int, _ y: Int) -> Pixel
    ) throws {
        beginRows(of: canvas)
        let frameColumns = (frame.left..<frame.left + frame.size.width).clamped(to: 0..<canvas.width)
        let frameRows = frame.top..<frame.top + frame.size.height
        var row = Bitmap(size: PixelSize(canvas.width, 1))
        let bottom = arrivedRows < frame.size.height ? min(canvas.height, frame.top + arrivedRows) : canvas.height
        for y in 0..<bottom {
            let isInFrame = frameRows.contains(y)
            for x in frameColumns {
                row.pixels[x] = isInFrame ? pixelAt(x - frame.left, y - frame.top) : .zero
            }
            try row.withBytes { try add(row: $0) }
        }
    }

    var originalSize: PixelSize { orientation.turned(header.size) }

    func result() throws -> Bitmap {
        // With one owner, the pixels are converted in place and not copied.
        guard scaler?.isComplete == true, var bitmap = scaler.take()?.result else { throw cutOff }
        // After scaling, both of these touch far fewer pixels.
        bitmap.convertToSRGB(from: header.colours, profile: header.profile)
        if orientation != .upright { try MemoryCap.require(bitmap.size.area * Bitmap.bytesPerPixel, to: task) }
        return orientation.turned(bitmap)
    }

    /// The picture as it is stored, and how many rows from its top are finished. Nil before the rows have begun.
    func takeRowsSoFar() -> (bitmap: Bitmap, count: Int)? {
        guard let count = scaler?.finishedRows, var bitmap = scaler.take()?.result else { return nil }
        bitmap.convertToSRGB(from: header.colours, profile: header.profile)
        return (bitmap, count)
    }

    var task: String { "decode this \(format.rawValue)" }

    private func reserve(_ memory: Int) throws {
        if isPartial {
            try MemoryBudget.decodes.takeWithoutWaiting(memory)
        } else {
            try MemoryBudget.decodes.take(memory, checkpoint: checkpoint)
        }
        reservedMemory += memory
        // The decodes beside this one may not have allocated their share yet.
        try MemoryCap.require(MemoryBudget.decodes.inUse, to: task)
    }

    private func orientation(for header: Header) -> Orientation {
        decoderTurnsPicture ? .upright : Exif(header.exif[...]).orientation
    }

    private func check(_ size: PixelSize) throws {
        guard size.area <= Limits.megapixels * 1_000_000 else {
            throw Failure("\(size) is over the limit of \(Limits.megapixels) megapixels")
        }
        guard max(size.width, size.height) <= Limits.pixelsOnASide else {
            throw Failure("\(size) is over the limit of \(Format.count(Limits.pixelsOnASide)) pixels a side")
        }
    }
}
