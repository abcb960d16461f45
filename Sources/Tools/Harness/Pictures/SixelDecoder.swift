import Imaging
import Support

/// Sixel draws in bands six pixels high. Each character is one column of a band, with a bit for each pixel.
struct SixelDecoder {
    private static let bandHeight: Int = 6

    private var rest: ArraySlice<UInt8>
    private var bitmap: Bitmap
    private var palette: [Int: Pixel] = [:]
    private var colourNumber: Int = 0
    private var x: Int = 0
    private var bandTop: Int = 0
    /// How many columns the next character fills.
    private var repeats: Int = 1

    /// The text begins with a quote, two numbers for the pixels' shape, the width and the height.
    static func size(of text: ArraySlice<UInt8>) -> PixelSize {
        let numbers = text.dropFirst().prefix(while: isInNumbers).numbers
        guard numbers.count == 4 else { return PixelSize(0, 0) }
        return PixelSize(numbers[2], numbers[3])
    }

    static func decode(_ text: ArraySlice<UInt8>) -> Bitmap {
        var decoder = SixelDecoder(rest: text, bitmap: Bitmap(size: size(of: text)))
        while let byte = decoder.rest.popFirst() {
            decoder.take(byte)
        }
        return decoder.bitmap
    }

    private mutating func take(_ byte: UInt8) {
        switch Unicode.Scalar(byte) {
        case "#":
            chooseColour()
        case "!":
            repeats = takeNumbers().first ?? 1
        case "$":
            x = 0
        case "-":
            x = 0
            bandTop += Self.bandHeight
        case "?"..."~":
            draw(bits: byte - UInt8(ascii: "?"))
        default:
            break
        }
    }

    /// A colour's number, which may go on to define it: a colour space, then red, green and blue in per cent.
    private mutating func chooseColour() {
        let numbers = takeNumbers()
        colourNumber = numbers.first ?? 0
        guard numbers.count == 5 else { return }
        let channels = numbers[2...].map { percent in UInt8(clamping: percent * 255 / 100) }
        palette[colourNumber] = Pixel(channels[0], channels[1], channels[2], 255)
    }

    private mutating func draw(bits: UInt8) {
        let colour = palette[colourNumber] ?? .zero
        let columns = (x..<x + repeats).clamped(to: 0..<bitmap.size.width)
        for line in 0..<Self.bandHeight {
            let isSet = bits & (1 << line) != 0
            let y = bandTop + line
            guard isSet, y < bitmap.size.height else { continue }
            for column in columns { bitmap[column, y] = colour }
        }
        x += repeats
        repeats = 1
    }

    private mutating func takeNumbers() -> [Int] {
        let digits = rest.prefix(while: Self.isInNumbers)
        rest = rest.dropFirst(digits.count)
        return digits.numbers
    }

    private static func isInNumbers(_ byte: UInt8) -> Bool {
        byte.isDigit || byte == UInt8(ascii: ";")
    }
}
