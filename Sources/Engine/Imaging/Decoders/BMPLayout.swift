import Support

/// What the headers of a BMP say. The offsets are from the start of the file, and every number has its low byte first.
struct BMPLayout {
    enum Packing: Equatable {
        /// Rows of pixels, each padded to four bytes.
        case plain
        case runs
    }

    private static let fileHeaderLength: Int = 14
    /// OS/2's first header, with sides of 16 bits and no word on compression.
    private static let oldestHeaderLength: Int = 12
    private static let usualHeaderLength: Int = 40
    /// From this length on, a header has a mask for alpha. OS/2's second header is longer and has none.
    private static let alphaHeaderLength: Int = 56
    private static let masksOffset: Int = 54
    /// That of the fifth version, which can point at a colour profile.
    private static let profileHeaderLength: Int = 124

    let size: PixelSize
    let isTopDown: Bool
    let bitsPerPixel: Int
    private(set) var pixelsOffset: Int
    private(set) var packing: Packing = .plain
    /// For up to eight bits a pixel, with an entry for each value.
    private(set) var palette: [Pixel] = []
    /// For more than that: which bits are red, green, blue and alpha.
    private(set) var masks: [Int] = []
    private(set) var profile: [UInt8] = []

    init(_ bytes: [UInt8]) throws {
        func number(at offset: Int, size: Int = 4) throws -> Int {
            guard let value = bytes.integer(at: offset, size: size, bigEndian: false) else {
                throw PictureFormat.bmp.cutOff
            }
            return value
        }

        pixelsOffset = try number(at: 10)
        let headerLength = try number(at: Self.fileHeaderLength)
        let isOldest = headerLength == Self.oldestHeaderLength
        guard isOldest || headerLength >= Self.usualHeaderLength else { throw Self.unsupported("this header") }
        let width = isOldest ? try number(at: 18, size: 2) : Self.signed(try number(at: 18))
        let height = isOldest ? try number(at: 20, size: 2) : Self.signed(try number(at: 22))
        size = PixelSize(width, abs(height))
        isTopDown = height < 0
        bitsPerPixel = try number(at: isOldest ? 24 : 28, size: 2)

        let compression = isOldest ? 0 : try number(at: 30)
        switch (compression, bitsPerPixel) {
        case (0, 1), (0, 2), (0, 4), (0, 8): break
        case (1, 8), (2, 4): packing = .runs
        case (0, 16): masks = [0x7C00, 0x03E0, 0x001F, 0]
        case (0, 24), (0, 32): masks = [0xFF0000, 0x00FF00, 0x0000FF, 0]
        case (3, 16), (3, 32), (6, 16), (6, 32):
            let hasAlphaMask = compression == 6 || headerLength >= Self.alphaHeaderLength
            masks = try (0..<3).map { try number(at: Self.masksOffset + 4 * $0) }
            masks.append(hasAlphaMask ? try number(at: Self.masksOffset + 12) : 0)
        default: throw Self.unsupported("compression \(compression) at \(bitsPerPixel) bits")
        }

        if masks.isEmpty {
            let start = Self.fileHeaderLength + headerLength
            let entryLength = isOldest ? 3 : 4
            let statedCount = isOldest ? 0 : try number(at: 46)
            let count = statedCount == 0 ? 1 << bitsPerPixel : statedCount
            // Some writers forget the palette when they say where the pixels are.
            if pixelsOffset == start { pixelsOffset += count * entryLength }
            let entries = bytes.prefix(pixelsOffset).dropFirst(start)
            palette = Self.palette(of: 1 << bitsPerPixel, from: entries, entryLength: entryLength)
        }
        if headerLength >= Self.profileHeaderLength, bytes.has("DEBM", at: 70) {
            let start = Self.fileHeaderLength + (try number(at: 126))
            profile = Array(bytes.dropFirst(start).prefix(try number(at: 130)))
        }
    }

    var bytesPerRow: Int { (size.width * bitsPerPixel).dividedRoundingUp(by: 32) * 4 }

    private static func signed(_ bits: Int) -> Int {
        Int(Int32(truncatingIfNeeded: bits))
    }

    private static func unsupported(_ what: String) -> Failure {
        Failure("a BMP with \(what) is not supported")
    }

    /// Those that the file lacks are black.
    private static func palette(of count: Int, from entries: ArraySlice<UInt8>, entryLength: Int) -> [Pixel] {
        (0..<count).map { index in
            let blueFirst = Array(entries.dropFirst(index * entryLength).prefix(3))
            guard blueFirst.count == 3 else { return Pixel(0, 0, 0, Pixel.opaque) }
            return Pixel(blueFirst[2], blueFirst[1], blueFirst[0], Pixel.opaque)
        }
    }
}
