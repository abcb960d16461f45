import Platform
import Support

/// One decode under way. A decoder tells it the header, then the size of its rows, then each row.
/// Every call is a chance to stop.
final class Decoding {
    /// Ends a decode that wants only the header.
    struct HeaderIsRead: Error {}
    /// Ends a decode that has passed the last row of its region.
    struct RegionIsRead: Error {}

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
    /// The only part of the upright picture that is wanted, if not all of it is.
    var region: PixelRect?
    var deepSamples: DeepSamples = DeepSamples(.asStored)
    /// Whether the file has more frames than the one that is decoded.
    var isAnimated: Bool = false
    private let box: PixelSize?
    private(set) var header: Header = Header(size: PixelSize(0, 0))
    private(set) var orientation: Orientation = .upright
    private(set) var target: PixelSize = PixelSize(0, 0)
    private var reservedMemory: Int = 0
    private var scaler: AreaScaler?
    /// Of the rows that the decoder gives, those that are still to come above the region, and the pixels that it covers.
    private var rowsAboveRegion: Int = 0
    private var columnsInRegion: Range<Int> = 0..<0

    init(format: PictureFormat, box: PixelSize?, isPartial: Bool = false, checkpoint: @escaping Checkpoint) {
        self.format = format
        self.isPartial = isPartial
        self.box = box
        self.checkpoint = checkpoint
    }

    deinit {
        MemoryBudget.decodes.giveBack(reservedMemory)
    }

    /// Returns the size that is wanted, for decoders that can scale as they go.
    @discardableResult
    func accept(_ header: Header) throws -> PixelSize {
        guard header.size.width > 0, header.size.height > 0 else { throw format.damaged("it has no pixels") }
        self.header = header
        orientation = orientation(for: header)
        if wantsOnlyHeader { throw HeaderIsRead() }
        try header.size.checkLimits()
        target = wantedSize(for: header)

        let resultMemory = target.area * Bitmap.bytesPerPixel
        let rowMemory = header.size.width * Self.bytesPerColumn
        let memory = header.workingMemory + rowMemory + max(0, resultMemory - header.memoryFreedBeforeRows)
        try reserve(memory + memoryOfCaller)
        return target
    }

    /// This and the next are as the pixels are stored, before they are turned upright.
    func wantedPart(for header: Header) -> PixelRect {
        guard let region else { return PixelRect(size: header.size) }
        return orientation(for: header).stored(region, in: header.size).kept(inside: header.size)
    }

    func wantedSize(for header: Header) -> PixelSize {
        let size = wantedPart(for: header).size
        guard let box else { return size }
        let storedBox = orientation(for: header).turned(box)
        return size.fits(in: storedBox) ? size : size.fitted(in: storedBox)
    }

    /// Each pixel of the rows stands for `step` by `step` of a picture of this size.
    func beginRows(of size: PixelSize, step: Int = 1) {
        let part = region == nil ? PixelRect(size: size) : wantedPart(for: header).kept(inside: size)
        beginRows(keeping: part, step: step)
    }

    /// For a decoder that has cut out some of the picture itself.
    func beginRows(keeping part: PixelRect, step: Int = 1) {
        rowsAboveRegion = part.top / step
        let firstColumn = part.left / step
        columnsInRegion = firstColumn..<firstColumn + part.size.width.dividedRoundingUp(by: step)
        // The scaler cannot make more pixels than it is given.
        let given = PixelSize(max(1, part.size.width / step), max(1, part.size.height / step))
        let reachable = PixelSize(min(given.width, target.width), min(given.height, target.height))
        scaler = AreaScaler(from: part.size, step: step, to: reachable, hasAlpha: header.hasAlpha)
    }

    func skipRows(_ count: Int) throws {
        try checkpoint()
        rowsAboveRegion -= count
    }

    func add(row: UnsafePointer<UInt8>) throws {
        guard rowsAboveRegion <= 0 else { return try skipRows(1) }
        try scale(row + columnsInRegion.lowerBound * Bitmap.bytesPerPixel)
    }

    func add(deepRow: UnsafePointer<Float>) throws {
        guard rowsAboveRegion <= 0 else { return try skipRows(1) }
        try deepSamples.narrow(deepRow, columns: columnsInRegion).withBytes(scale)
    }

    /// All the rows at once, for a frame that lies somewhere on a transparent canvas. They end where the frame's do, if
    /// only some of those have arrived.
    func addRows(with frame: PixelRect, on canvas: PixelSize, arrivedRows: Int, pixelAt: (_ x: Int, _ y: Int) -> Pixel)
        throws
    {
        let frameColumns = frame.columns.clamped(to: columnsInRegion)
        var row = Bitmap(size: PixelSize(canvas.width, 1))
        let bottom = arrivedRows < frame.size.height ? min(canvas.height, frame.top + arrivedRows) : canvas.height
        let top = min(rowsAboveRegion, bottom)
        try skipRows(top)
        for y in top..<bottom {
            let isInFrame = frame.rows.contains(y)
            for x in frameColumns {
                row.pixels[x] = isInFrame ? pixelAt(x - frame.left, y - frame.top) : .zero
            }
            try row.withBytes { try add(row: $0) }
        }
    }

    var originalSize: PixelSize { orientation.turned(header.size) }

    func result() throws -> Bitmap {
        // With one owner, the pixels are converted in place and not copied.
        guard scaler?.isComplete == true, var bitmap = scaler.take()?.result else { throw format.cutOff }
        // After scaling, both of these touch far fewer pixels.
        bitmap.convertToSRGB(as: header)
        if orientation != .upright { try MemoryCap.require(bitmap.size.area * Bitmap.bytesPerPixel, to: format.task) }
        return orientation.turned(bitmap)
    }

    /// The picture as it is stored, and how many rows from its top are finished. Nil before the rows have begun.
    func takeRowsSoFar() -> (bitmap: Bitmap, count: Int)? {
        guard let count = scaler?.finishedRows, var bitmap = scaler.take()?.result else { return nil }
        bitmap.convertToSRGB(as: header)
        return (bitmap, count)
    }

    private func scale(_ row: UnsafePointer<UInt8>) throws {
        try checkpoint()
        scaler?.add(row: row)
        if region != nil, scaler?.isComplete == true { throw RegionIsRead() }
    }

    private func reserve(_ memory: Int) throws {
        if isPartial {
            try MemoryBudget.decodes.takeWithoutWaiting(memory)
        } else {
            try MemoryBudget.decodes.take(memory, checkpoint: checkpoint)
        }
        reservedMemory += memory
        // The decodes beside this one may not have allocated their share yet.
        try MemoryCap.require(MemoryBudget.decodes.inUse, to: format.task)
    }

    private func orientation(for header: Header) -> Orientation {
        if decoderTurnsPicture { return .upright }
        return header.orientation ?? Exif(header.exif[...]).orientation
    }
}
