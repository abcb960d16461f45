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
    private let format: PictureFormat
    private let box: PixelSize?
    private var header: Header = Header(size: PixelSize(0, 0))
    private var target: PixelSize = PixelSize(0, 0)
    private var scaler: AreaScaler?

    init(format: PictureFormat, box: PixelSize?, checkpoint: @escaping Checkpoint) {
        self.format = format
        self.box = box
        self.checkpoint = checkpoint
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
        target = box.flatMap { header.size.fits(in: $0) ? nil : header.size.fitted(in: $0) } ?? header.size
        return target
    }

    func beginRows(of size: PixelSize) {
        let reachable = PixelSize(min(size.width, target.width), min(size.height, target.height))
        scaler = AreaScaler(from: size, to: reachable, hasAlpha: header.hasAlpha)
    }

    func add(row: UnsafePointer<UInt8>) throws {
        try checkpoint()
        scaler?.add(row: row)
    }

    var originalSize: PixelSize { header.size }

    func result() throws -> Bitmap {
        guard let scaler = scaler.take(), scaler.isComplete else { throw cutOff }
        return scaler.result
    }
}
