import Support

package struct PictureInfo: Equatable, Sendable {
    package let format: PictureFormat
    /// Upright, before any scaling.
    package let size: PixelSize
    /// Of the whole file, if that is known.
    package let byteCount: Int?
    package var isAnimated: Bool = false
    /// Whether it has more than eight bits a sample, so that the filter `levels` needs a decode of its own.
    package var isDeep: Bool = false
}

extension PictureInfo {
    /// A decode reads the whole file at any size, so one that is only a check might as well be tiny.
    private static let checkingSize: PixelSize = PixelSize(8, 8)

    /// Throws unless all of the picture can be decoded.
    package init(verifying bytes: [UInt8], checkpoint: @escaping Checkpoint) throws {
        self = try Picture(decoding: bytes, toFit: Self.checkingSize, checkpoint: checkpoint).info
    }

    /// From a file or its start, without decoding any pixels. Throws if the bytes do not reach that far.
    package init(headerOf bytes: [UInt8], byteCount: Int) throws {
        let format = try PictureFormat(of: bytes)
        let decoding = Decoding(format: format, box: nil, isPartial: bytes.count < byteCount) {}
        decoding.wantsOnlyHeader = true
        do {
            try decoding.run(on: bytes)
            throw format.cutOff
        } catch is Decoding.HeaderIsRead {
            self.init(format: format, size: decoding.originalSize, byteCount: byteCount)
        }
    }
}

package struct Picture: Sendable {
    package private(set) var info: PictureInfo
    package var bitmap: Bitmap

    init(_ bitmap: Bitmap, info: PictureInfo) {
        self.bitmap = bitmap
        self.info = info
    }

    /// Decodes straight to a size that fits the box, never larger than the original. Nil keeps the original size.
    /// With a region, only that is decoded and fitted. The filter is not applied, but is given the bits that it needs.
    package init(
        decoding bytes: [UInt8], toFit box: PixelSize?, region: PixelRect? = nil, for filter: Filter = .none,
        checkpoint: @escaping Checkpoint = {}
    ) throws {
        let format = try PictureFormat(of: bytes)
        func decode(_ treatment: DeepSamples.Treatment) throws -> (picture: Picture, range: ClosedRange<Float>?) {
            let decoding = Decoding(format: format, box: box, checkpoint: checkpoint)
            decoding.region = region
            decoding.deepSamples = DeepSamples(treatment)
            try decoding.run(on: bytes)
            let info = PictureInfo(
                format: format, size: decoding.originalSize, byteCount: bytes.count, isAnimated: decoding.isAnimated,
                isDeep: decoding.header.isDeep)
            return (Picture(try decoding.result(), info: info), decoding.deepSamples.rangeInUse)
        }

        let first = try decode(filter == .levels ? .measured : .asStored)
        if let range = first.range {
            self = try decode(.stretched(range)).picture
        } else {
            self = first.picture
        }
    }

    /// Decodes no more of a JPEG than this size needs. Nil if its start is not enough, or cannot be read.
    package init?(
        startOf bytes: [UInt8], outline: JPEGOutline, byteCount: Int?, toFit box: PixelSize,
        checkpoint: @escaping Checkpoint = {}
    ) throws {
        guard let shortcut = outline.shortcut(toFit: box), let size = outline.size else { return nil }
        let standIn = outline.standIn(for: shortcut, from: bytes)
        do {
            try self.init(decoding: standIn, toFit: box, checkpoint: checkpoint)
        } catch is Failure {
            return nil
        }
        info = PictureInfo(format: .jpeg, size: outline.orientation.turned(size), byteCount: byteCount)
    }
}
