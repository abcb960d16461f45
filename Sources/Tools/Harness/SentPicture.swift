import Foundation
import Imaging
import Support

/// A picture as a terminal received it. It is decoded only when someone looks.
final class SentPicture {
    private let text: ArraySlice<UInt8>
    private let isSixel: Bool
    private(set) lazy var bitmap: Bitmap? =
        isSixel
        ? decodeSixel()
        : Data(base64Encoded: Data(text)).flatMap { try? Picture(decoding: Array($0), toFit: nil).bitmap }

    /// `text` is what follows the `q` of a sixel sequence, or else a file in base64.
    init(_ text: ArraySlice<UInt8>, isSixel: Bool) {
        (self.text, self.isSixel) = (text, isSixel)
    }

    /// From the raster attributes.
    var sixelSize: PixelSize {
        var rest = text.dropFirst()
        let numbers = Self.numbers(&rest)
        return numbers.count == 4 ? PixelSize(numbers[2], numbers[3]) : PixelSize(0, 0)
    }

    private func decodeSixel() -> Bitmap {
        var (bitmap, rest) = (Bitmap(size: sixelSize), text)
        var (palette, colour, x, y, run): ([Int: Pixel], Int, Int, Int, Int) = ([:], 0, 0, 0, 1)
        while let byte = rest.popFirst() {
            switch Unicode.Scalar(byte) {
            case "#":
                let numbers = Self.numbers(&rest)
                colour = numbers.first ?? 0
                if numbers.count == 5 {
                    palette[colour] = Pixel(numbers[2...].map { UInt8(clamping: $0 * 255 / 100) } + [255])
                }
            case "!": run = Self.numbers(&rest).first ?? 1
            case "$": x = 0
            case "-": (x, y) = (0, y + 6)
            case "?"..."~":
                for line in 0..<6 where (byte - 63) >> line & 1 == 1 && y + line < bitmap.size.height {
                    for column in (x..<x + run).clamped(to: 0..<bitmap.size.width) {
                        bitmap[column, y + line] = palette[colour] ?? .zero
                    }
                }
                (x, run) = (x + run, 1)
            default: break
            }
        }
        return bitmap
    }

    private static func numbers(_ rest: inout ArraySlice<UInt8>) -> [Int] {
        let digits = rest.prefix { $0.isDigit || $0 == UInt8(ascii: ";") }
        rest = rest.dropFirst(digits.count)
        return digits.split { !$0.isDigit }.compactMap { Int(String(utf8: $0)) }
    }
}
