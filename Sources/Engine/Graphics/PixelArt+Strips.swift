import Imaging
import Support

/// A sixel picture is a list of bands, so it can be cut across without being encoded again.
extension PixelArt {
    /// Some whole lines of a picture's cells, as a picture of their own.
    package struct Strip: Sendable {
        package let art: PixelArt
        package let rows: Range<Int>

        package init(art: PixelArt, rows: Range<Int>) {
            self.art = art
            self.rows = rows
        }
    }

    /// tmux drops a sequence of more than a mebibyte.
    private static let longestForTmux: Int = 1_000_000
    /// Of the nine pictures that tmux keeps, so that two can be shown side by side.
    private static let mostStripsForTmux: Int = 4

    /// As few as will get through. Nil if it takes too many.
    package var stripsForTmux: [Strip]? {
        let rows = 0..<painted.height.dividedRoundingUp(by: cellHeight)
        if bytes.count <= Self.longestForTmux { return [Strip(art: self, rows: rows)] }
        guard let strips = strips(ofAbout: Self.longestForTmux) else { return nil }
        let fit = strips.allSatisfy { $0.art.bytes.count <= Self.longestForTmux }
        return fit && strips.count <= Self.mostStripsForTmux ? strips : nil
    }

    /// A cut must fall between two bands and between two lines, so a strip may be a good deal larger than was asked for.
    /// Nil unless this is sixel.
    package func strips(ofAbout byteCount: Int) -> [Strip]? {
        guard graphics == .sixel, let sixel = SixelText(bytes) else { return nil }
        let bandCount = painted.height.dividedRoundingUp(by: Self.sixelBandHeight)
        guard sixel.bands.count >= bandCount else { return nil }

        var strips: [Strip] = []
        var firstBand = 0
        var bytesSoFar = 0
        for band in 0..<bandCount {
            bytesSoFar += sixel.bands[band].count
            let bottom = (band + 1) * Self.sixelBandHeight
            let isGoodCut = bytesSoFar >= byteCount / 2 && bottom.isMultiple(of: cellHeight)
            guard isGoodCut || band == bandCount - 1 else { continue }

            let top = firstBand * Self.sixelBandHeight
            let size = PixelSize(painted.width, bottom - top)
            let art = PixelArt(sixel: sixel.picture(ofBands: firstBand...band, size: size), painted: size, like: self)
            strips.append(Strip(art: art, rows: top / cellHeight..<bottom.dividedRoundingUp(by: cellHeight)))
            firstBand = band + 1
            bytesSoFar = 0
        }
        return strips
    }
}

/// A sixel sequence, taken apart: an opening, a quote and the size, the palette, bands with dashes between, and an end.
private struct SixelText {
    private static let bandSeparator: UInt8 = UInt8(ascii: "-")
    private static let escape: UInt8 = 0x1B

    let bands: [ArraySlice<UInt8>]
    private let opening: ArraySlice<UInt8>
    private let palette: ArraySlice<UInt8>
    private let end: ArraySlice<UInt8>

    init?(_ bytes: [UInt8]) {
        guard let quote = bytes.firstIndex(of: UInt8(ascii: "\"")) else { return nil }
        let afterSize = bytes[(quote + 1)...].drop(while: Self.isInNumbers)
        let body = afterSize.prefix { $0 != Self.escape }
        let pixels = Self.droppingPalette(body)
        opening = bytes[..<quote]
        palette = body[..<pixels.startIndex]
        bands = pixels.split(separator: Self.bandSeparator, omittingEmptySubsequences: false)
        end = bytes[body.endIndex...]
    }

    func picture(ofBands range: ClosedRange<Int>, size: PixelSize) -> [UInt8] {
        var bytes = Array(opening)
        // The first two numbers say that pixels are square.
        bytes += "\"1;1;\(size.width);\(size.height)".utf8
        bytes += palette
        bytes += bands[range].joined(separator: [Self.bandSeparator])
        bytes += end
        return bytes
    }

    /// `#` with several numbers defines a colour. With only one it chooses a colour, and the pixels have begun.
    private static func droppingPalette(_ body: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
        var rest = body
        while rest.first == UInt8(ascii: "#") {
            let numbers = rest.dropFirst().prefix(while: isInNumbers)
            guard numbers.contains(UInt8(ascii: ";")) else { break }
            rest = rest[numbers.endIndex...]
        }
        return rest
    }

    private static func isInNumbers(_ byte: UInt8) -> Bool {
        byte.isDigit || byte == UInt8(ascii: ";")
    }
}
