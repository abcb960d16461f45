import Support

// A picture from a file that is still arriving. Where the file has nothing better yet, a backdrop shows.
extension Picture {
    /// Flat and dark, so that nobody takes it for a part of the picture, or for the chequers of transparency.
    package static let emptyBackdrop: Pixel = Pixel(44, 44, 48, Pixel.opaque)
    /// A camera's thumbnail and the picture's size come well within this.
    private static let longestJPEGHeader: Int = 1_000_000

    /// Whether a copy of a file's start fits beside the decodes under way. Ask before making one.
    package static func hasRoomForPart(ofLength length: Int) -> Bool {
        length <= MemoryBudget.decodes.unused
    }

    /// As large as the whole file's picture will be. `draft` is a smaller picture of the same thing.
    ///
    /// Nil if there is nothing to show, even for a damaged file: that is for the whole file's decode to report.
    /// Throws `CancellationError` if another decode needs the memory.
    package init?(
        partOf bytes: [UInt8], byteCount: Int?, toFit box: PixelSize, over draft: Bitmap? = nil,
        checkpoint: @escaping Checkpoint = {}
    ) throws {
        guard let format = try? PictureFormat(of: bytes), format.showsBeforeItIsWhole else { return nil }
        let drafts = [draft, try Self.embeddedThumbnail(in: bytes, toFit: box, checkpoint: checkpoint)]
        let sharpestDraft = drafts.compactMap { $0 }.max { $0.size.area < $1.size.area }

        let decoding = Decoding(format: format, box: box, isPartial: true) {
            try checkpoint()
            if MemoryBudget.decodes.isWaitedFor { throw CancellationError() }
        }
        // The bytes are a copy of the download's, and the backdrop is a second picture.
        decoding.memoryOfCaller = bytes.count + box.area * Bitmap.bytesPerPixel
        do {
            try decoding.run(on: bytes)
        } catch is Failure {
            return nil
        }
        guard let bitmap = try decoding.rowsSoFar(over: sharpestDraft) else { return nil }
        self.init(bitmap, info: PictureInfo(format: format, size: decoding.originalSize, byteCount: byteCount))
    }

    private static func embeddedThumbnail(
        in bytes: [UInt8], toFit box: PixelSize, checkpoint: @escaping Checkpoint
    ) throws -> Bitmap? {
        var outline = JPEGOutline()
        outline.read(Array(bytes.prefix(longestJPEGHeader)))
        guard let miniature = outline.miniature else { return nil }
        let file = outline.standIn(for: .thumbnail(miniature.range), from: bytes)
        do {
            return try Picture(decoding: file, toFit: box, checkpoint: checkpoint).bitmap
        } catch is Failure {
            return nil
        }
    }
}

extension PictureFormat {
    /// libheif reads only whole files. A TIFF's directory is mostly at its end, and so is a BMP's first row.
    fileprivate var showsBeforeItIsWhole: Bool { [.jpeg, .png, .webp, .gif].contains(self) }
}

extension Decoding {
    /// Upright. Nil if there are neither rows nor a draft.
    fileprivate func rowsSoFar(over draft: Bitmap?) throws -> Bitmap? {
        let hasHeader = target.area > 0
        guard hasHeader else { return nil }
        try checkpoint()
        guard let rows = takeRowsSoFar(), rows.count > 0, isAsSharp(as: draft) else {
            return draft?.asBackdrop(of: orientation.turned(target))
        }
        let size = rows.bitmap.size
        if rows.count == size.height { return orientation.turned(rows.bitmap) }

        // Rows arrive from the top of the picture as it is stored, which may be any side of the upright one.
        var stored = Bitmap(size: size, filledWith: Picture.emptyBackdrop)
        if let draft { stored = orientation.undone.turned(draft).asBackdrop(of: size) }
        try checkpoint()
        let arrived = 0..<rows.count * size.width
        stored.pixels.replaceSubrange(arrived, with: rows.bitmap.pixels[arrived])
        return orientation.turned(stored)
    }

    /// The first passes of a small file can hold less detail than its thumbnail.
    private func isAsSharp(as draft: Bitmap?) -> Bool {
        guard let draft else { return true }
        let detailOfRows = header.size.area / (grain * grain)
        let detailOfDraft = min(draft.size.area, target.area)
        return detailOfRows >= detailOfDraft
    }
}

extension Bitmap {
    /// Rounding a thumbnail's sides changes its shape by less than this.
    private static let samePercentOfArea: Int = 94

    /// Enlarged to the frame. One of another shape is most likely the picture's middle, so it goes there.
    fileprivate func asBackdrop(of frame: PixelSize) -> Bitmap {
        let fitted = size.fitted(in: frame)
        let hasSameShape = fitted.area * 100 >= frame.area * Self.samePercentOfArea
        if hasSameShape { return resized(to: frame) }
        return resized(to: fitted).padded(to: frame, with: Picture.emptyBackdrop)
    }
}
