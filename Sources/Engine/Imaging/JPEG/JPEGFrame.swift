/// A JPEG's size and colour components, and how exactly the passes so far give each one.
///
/// A component is stored in blocks of 8 by 8 pixels, and a block as 64 coefficients from the coarsest to the finest.
/// Each pass of a progressive file brings some bits of some coefficients.
struct JPEGFrame: Sendable {
    private enum Coefficient {
        case absent
        case arrived(missingBits: Int)
    }

    private struct Component {
        let id: Int
        /// How finely it is stored, compared with the others.
        let sampling: Int
        let tableNumber: Int
        var coefficients: [Coefficient] = Array(repeating: .absent, count: JPEGFrame.blockArea)
    }

    private static let blockSide: Int = 8
    static let blockArea: Int = blockSide * blockSide
    /// CMYK has the most.
    private static let mostComponents: Int = 4
    /// The zigzag positions of the coefficients that 1, 2, 3 and 4 pixels across a block are made from.
    private static let coefficientsByPixelsAcross: [Int: [Int]] = [
        1: [0],
        2: [0, 1, 2, 4],
        3: [0, 1, 2, 3, 4, 5, 7, 8, 12],
        4: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 12, 13, 17, 18, 24],
    ]
    /// The pixels shown do not line up with the blocks, so more detail is needed than their number says.
    private static let marginOfFinest: Double = 2.5
    /// Coarser components hold colour, where the eye misses less.
    private static let marginOfCoarser: Double = 1.25

    let size: PixelSize
    let isProgressive: Bool
    private var components: [Component] = []

    /// Nil if it has no pixels.
    init?(_ segment: JPEGSegment) {
        var fields = JPEGFields(of: segment)
        fields.skipByte()  // The bits in a sample.
        let height = fields.next(size: 2)
        let width = fields.next(size: 2)
        guard width > 0, height > 0 else { return nil }
        size = PixelSize(width, height)
        isProgressive = segment.marker == JPEGMarker.progressiveFrame

        let componentCount = min(Self.mostComponents, fields.next())
        for _ in 0..<componentCount {
            let id = fields.next()
            let (across, down) = fields.nextHalves()
            let tableNumber = fields.next()
            components.append(Component(id: id, sampling: max(1, across, down), tableNumber: tableNumber))
        }
    }

    var hasComponents: Bool { !components.isEmpty }

    /// Notes what the pass that begins with this segment brings.
    mutating func addPass(_ segment: JPEGSegment) {
        var fields = JPEGFields(of: segment)
        let componentCount = fields.next()
        var ids: [Int] = []
        for _ in 0..<componentCount {
            ids.append(fields.next())
            fields.skipByte()  // Its Huffman tables.
        }
        let first = fields.next()
        let last = min(Self.blockArea - 1, fields.next())
        let missingBits = fields.nextHalves().low
        guard first <= last else { return }

        for index in components.indices where ids.contains(components[index].id) {
            for position in first...last {
                components[index].coefficients[position] = .arrived(missingBits: missingBits)
            }
        }
    }

    /// The squared error that missing bits add to a pixel at this scale. Infinite if a whole coefficient is lacking.
    /// The tables give, by their number, what a step of one in each coefficient is worth.
    func error(atScale scale: Double, tables: [Int: [Int]]) -> Double {
        var total = 0.0
        for component in components {
            guard let needed = neededCoefficients(of: component, atScale: scale) else { return .infinity }
            guard let steps = tables[component.tableNumber] else { return .infinity }
            for position in needed {
                guard case .arrived(let missingBits) = component.coefficients[position] else { return .infinity }
                let largestMissingValue = (1 << missingBits) - 1
                let worstError = Double(steps[position] * largestMissingValue)
                let likelySquaredError = worstError * worstError / 2
                total += likelySquaredError / Double(Self.blockArea)
            }
        }
        return total
    }

    /// Whether some of its passes could be enough at this scale.
    func canStopEarly(atScale scale: Double) -> Bool {
        isProgressive && components.allSatisfy { neededCoefficients(of: $0, atScale: scale) != nil }
    }

    /// Nil at a scale that needs most of the file.
    private func neededCoefficients(of component: Component, atScale scale: Double) -> [Int]? {
        let finest = components.map(\.sampling).max() ?? 1
        var detail = Self.marginOfFinest
        if component.sampling != finest {
            // Its blocks cover more of the picture.
            detail = Self.marginOfCoarser * Double(finest) / Double(component.sampling)
        }
        let pixelsAcross = scale * Double(Self.blockSide) * detail
        return Self.coefficientsByPixelsAcross[max(1, Int(pixelsAcross.rounded(.up)))]
    }
}
