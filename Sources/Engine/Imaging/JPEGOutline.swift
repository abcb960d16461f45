import Support

/// Follows a JPEG as it arrives, and says when its start is enough for a picture of a given size.
package struct JPEGOutline: Sendable {
    package enum Shortcut: Equatable, Sendable {
        /// The small picture that a camera embedded.
        case thumbnail(Range<Int>)
        /// The first passes of a progressive file.
        case passes(end: Int)
    }

    private struct Component {
        let id: Int
        let sampling: Int
        let table: Int
        /// For each coefficient, how many of its low bits are still to come; nil if all are.
        var missingBits: [Int?] = Array(repeating: nil, count: 64)
    }

    /// The zigzag positions of the coefficients that 1, 2, 3 and 4 pixels across a block are made from.
    private static let coefficients: [[Int]] = [
        [0], [0, 1, 2, 4], [0, 1, 2, 3, 4, 5, 7, 8, 12], Array(0...9) + [11, 12, 13, 17, 18, 24],
    ]
    /// The squared error a pixel that missing bits may add. 35 dB allows 20, and missing detail takes its share too.
    private static let allowedError: Double = 10
    /// Encoders write about ten, and the last ones save little.
    private static let usefulPasses: Int = 12

    private(set) var size: PixelSize?
    private(set) var orientation: Orientation?
    /// The EXIF and colour profile segments, which hold for the thumbnail too.
    private(set) var metadata: [Range<Int>] = []
    private var thumbnail: (range: Range<Int>, size: PixelSize)?
    private var components: [Component] = []
    private var steps: [Int: [Int]] = [:]
    private var passes: [(end: Int, components: [Component])] = []
    private var position: Int = 0
    private var isProgressive: Bool = false
    private var isInPass: Bool = false
    private var isFinished: Bool = false

    package init() {}

    /// Takes all the bytes so far, and looks only at the new ones.
    package mutating func read(_ bytes: [UInt8], isEmbedded: Bool = false) {
        while !isFinished, !isInPass || skipPass(in: bytes), position + 4 <= bytes.count {
            let marker = bytes[position + 1]
            isFinished = bytes[position] != 0xFF || (position == 0) != (marker == 0xD8) || marker == 0xD9
            if isFinished || marker == 0xFF || marker == 0xD8 {
                position += marker == 0xFF ? 1 : 2
                continue
            }
            let end = position + 2 + max(2, bytes.integer(at: position + 2, size: 2) ?? 0)
            guard end <= bytes.count else { return }
            if !isEmbedded || marker != 0xE1 { take(marker, bytes[position + 4..<end]) }
            position = end
        }
    }

    /// The least that is as good as the whole file at the size that fits the box; nil if that has not arrived.
    package func shortcut(toFit box: PixelSize) -> Shortcut? {
        guard let size else { return nil }
        let shown = size.fitted(in: orientation?.turned(box) ?? box)
        // Some cameras add black bars, and an editor may crop the picture and leave its thumbnail.
        if let thumbnail, shown.fits(in: thumbnail.size), !size.fits(in: thumbnail.size),
            abs(size.fitted(in: thumbnail.size).area - thumbnail.size.area) * 50 < thumbnail.size.area
        {
            return .thumbnail(thumbnail.range)
        }
        return passes.first {
            error(of: $0.components, atScale: Double(shown.width) / Double(size.width)) <= Self.allowedError
        }.map { .passes(end: $0.end) }
    }

    private func error(of components: [Component], atScale scale: Double) -> Double {
        let finest = components.map(\.sampling).max() ?? 1
        var total = 0.0
        for component in components {
            // With a margin, since the pixels shown do not line up with the blocks.
            let across =
                scale * 8 * (component.sampling == finest ? 2.5 : 1.25 * Double(finest) / Double(component.sampling))
            guard let needed = Self.coefficients.dropFirst(max(0, Int(across.rounded(.up)) - 1)).first,
                let steps = steps[component.table]
            else { return .infinity }
            for index in needed {
                guard let missing = component.missingBits[index] else { return .infinity }
                let step = Double(steps[index] * ((1 << missing) - 1))
                total += step * step / 2 / 64
            }
        }
        return total
    }

    private mutating func take(_ marker: UInt8, _ segment: ArraySlice<UInt8>) {
        func number(_ offset: Int, size: Int = 1) -> Int { segment.integer(at: offset, size: size) ?? 0 }
        switch marker {
        case 0xC0...0xC2 where size == nil && number(1, size: 2) > 0 && number(3, size: 2) > 0:
            (size, isProgressive) = (PixelSize(number(3, size: 2), number(1, size: 2)), marker == 0xC2)
            components = (0..<min(4, number(5))).map {
                Component(
                    id: number(6 + 3 * $0), sampling: max(1, number(7 + 3 * $0) >> 4, number(7 + 3 * $0) & 15),
                    table: number(8 + 3 * $0))
            }
        case 0xDB:
            var offset = 0
            while offset < segment.count {
                let width = number(offset) >> 4 == 0 ? 1 : 2
                steps[number(offset) & 15] = (0..<64).map { number(offset + 1 + $0 * width, size: width) }
                offset += 1 + 64 * width
            }
        case 0xDA:
            let (ids, tail) = ((0..<number(0)).map { number(1 + 2 * $0) }, 1 + 2 * number(0))
            for index in components.indices where ids.contains(components[index].id) {
                for coefficient in stride(from: number(tail), through: min(63, number(tail + 1)), by: 1) {
                    components[index].missingBits[coefficient] = number(tail + 2) & 15
                }
            }
            (isInPass, isFinished) = (true, !isProgressive || components.isEmpty || passes.count >= Self.usefulPasses)
        case 0xE1 where orientation == nil && segment.has("Exif\0"):
            orientation = Exif(segment).orientation
            metadata.append(segment.startIndex - 4..<segment.endIndex)
            guard let embedded = Exif(segment).thumbnail else { return }
            var outline = JPEGOutline()
            outline.read(Array(embedded), isEmbedded: true)
            thumbnail = outline.size.map { (embedded.indices, $0) }
        case 0xE2 where segment.has("ICC_PROFILE") && metadata.count < 256:
            metadata.append(segment.startIndex - 4..<segment.endIndex)
        default: break
        }
    }

    /// False until the marker that ends the pass has arrived.
    private mutating func skipPass(in bytes: [UInt8]) -> Bool {
        while let found = bytes[position...].dropLast().firstIndex(of: 0xFF) {
            position = found + 1
            guard ![0x00, 0xFF].contains(bytes[position]), !(0xD0...0xD7).contains(bytes[position]) else { continue }
            (position, isInPass) = (found, false)
            passes.append((found, components))
            return true
        }
        position = max(position, bytes.count - 1)
        return false
    }
}
