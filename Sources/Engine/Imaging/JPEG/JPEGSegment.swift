import Support

/// The byte after 0xFF that says what comes next in a JPEG.
enum JPEGMarker {
    static let prefix: UInt8 = 0xFF
    /// With the prefix.
    static let length: Int = 2

    static let baselineFrame: UInt8 = 0xC0
    static let extendedFrame: UInt8 = 0xC1
    static let progressiveFrame: UInt8 = 0xC2
    static let startOfImage: UInt8 = 0xD8
    static let endOfImage: UInt8 = 0xD9
    static let startOfPass: UInt8 = 0xDA
    static let quantisationTables: UInt8 = 0xDB
    static let exif: UInt8 = 0xE1
    static let colourProfile: UInt8 = 0xE2

    /// These three can follow the prefix inside a pass: its data's own 0xFF, padding, and a place to restart.
    static let escapedPrefix: UInt8 = 0x00
    static let padding: UInt8 = 0xFF
    static let restarts: ClosedRange<UInt8> = 0xD0...0xD7

    static func endsPass(_ marker: UInt8) -> Bool {
        marker != escapedPrefix && marker != padding && !restarts.contains(marker)
    }
}

/// A marker, a length that counts itself, and a body.
struct JPEGSegment {
    private static let lengthSize: Int = 2
    static let headerLength: Int = JPEGMarker.length + lengthSize

    let marker: UInt8
    let body: ArraySlice<UInt8>
    /// Of the whole segment, in the file.
    let range: Range<Int>

    /// Nil until all of it has arrived.
    init?(at start: Int, in bytes: [UInt8]) {
        guard let length = bytes.integer(at: start + JPEGMarker.length, size: Self.lengthSize) else { return nil }
        let end = start + JPEGMarker.length + max(Self.lengthSize, length)
        guard end <= bytes.count else { return nil }
        marker = bytes[start + 1]
        body = bytes[start + Self.headerLength..<end]
        range = start..<end
    }
}

/// Reads the numbers in a segment's body one after another. Past its end they are 0.
struct JPEGFields {
    private let body: ArraySlice<UInt8>
    private var offset: Int = 0

    init(of segment: JPEGSegment) {
        body = segment.body
    }

    var isAtEnd: Bool { offset >= body.count }

    mutating func next(size: Int = 1) -> Int {
        let number = body.integer(at: offset, size: size) ?? 0
        offset += size
        return number
    }

    /// Two numbers of four bits that share a byte.
    mutating func nextHalves() -> (high: Int, low: Int) {
        let halves = next().quotientAndRemainder(dividingBy: 16)
        return (high: halves.quotient, low: halves.remainder)
    }

    mutating func skipByte() {
        offset += 1
    }
}
