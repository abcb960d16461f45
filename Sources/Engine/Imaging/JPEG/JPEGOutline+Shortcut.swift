extension JPEGOutline {
    package enum Shortcut: Equatable, Sendable {
        /// The small picture that a camera embedded.
        case thumbnail(Range<Int>)
        /// The first passes of a progressive file.
        case passes(end: Int)
    }

    /// The squared error a pixel that missing bits may add. 35 dB allows 20, and missing detail takes its share too.
    private static let allowedError: Double = 10
    /// Rounding a thumbnail's sides changes its area by less than this.
    private static let allowedPercentOfArea: Int = 2

    /// The embedded thumbnail, if it has the picture's shape.
    var miniature: Thumbnail? {
        guard let size, let thumbnail, Self.isMiniature(thumbnail.size, of: size) else { return nil }
        return thumbnail
    }

    /// The least that is as good as the whole file at the size that fits the box; nil if that has not arrived.
    package func shortcut(toFit box: PixelSize) -> Shortcut? {
        guard let size else { return nil }
        if let miniature, shown(size, in: box).fits(in: miniature.size) { return .thumbnail(miniature.range) }
        let scale = scale(of: size, toFit: box)
        for pass in passes {
            let error = pass.frame.error(atScale: scale, tables: quantisationTables)
            if error <= Self.allowedError { return .passes(end: pass.end) }
        }
        return nil
    }

    func scale(of size: PixelSize, toFit box: PixelSize) -> Double {
        Double(shown(size, in: box).width) / Double(size.width)
    }

    /// As the pixels are stored, before they are turned upright.
    private func shown(_ size: PixelSize, in box: PixelSize) -> PixelSize {
        size.fitted(in: orientation.turned(box))
    }

    /// A whole JPEG, made from the part of the bytes that the shortcut names.
    func standIn(for shortcut: Shortcut, from bytes: [UInt8]) -> [UInt8] {
        switch shortcut {
        case .passes(let end):
            return bytes[..<end] + [JPEGMarker.prefix, JPEGMarker.endOfImage]
        case .thumbnail(let range):
            var file = [JPEGMarker.prefix, JPEGMarker.startOfImage]
            for segment in metadata {
                file += bytes[segment]
            }
            file += bytes[range].dropFirst(JPEGMarker.length)
            return file
        }
    }

    /// Some cameras add black bars, and an editor may crop the picture and leave its thumbnail.
    private static func isMiniature(_ thumbnail: PixelSize, of picture: PixelSize) -> Bool {
        if picture.fits(in: thumbnail) { return false }
        let uncoveredArea = abs(picture.fitted(in: thumbnail).area - thumbnail.area)
        return uncoveredArea * 100 < thumbnail.area * allowedPercentOfArea
    }
}
