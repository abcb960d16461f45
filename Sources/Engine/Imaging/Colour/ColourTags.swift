import CLcms

/// What a file without an ICC profile says of its colours: HEIF's `nclx`, or PNG's `cICP`, `gAMA` and `cHRM`.
struct ColourTags {
    /// x and y of white, red, green and blue.
    private typealias Chromaticities = [Double]

    private static let sRGB: Chromaticities = [0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06]
    /// By their numbers in ITU-T H.273.
    private static let primariesByCode: [Int: Chromaticities] = [
        4: [0.31, 0.316, 0.67, 0.33, 0.21, 0.71, 0.14, 0.08],  // The first NTSC
        5: [0.3127, 0.329, 0.64, 0.33, 0.29, 0.6, 0.15, 0.06],  // PAL
        6: [0.3127, 0.329, 0.63, 0.34, 0.31, 0.595, 0.155, 0.07],  // NTSC
        9: [0.3127, 0.329, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046],  // BT.2020
        11: [0.314, 0.351, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06],  // Cinema's P3
        12: [0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06],  // Display P3
    ]
    /// Writers round sRGB's numbers in different ways.
    private static let rounding: Double = 0.002
    /// Enough that the steepest curve is smooth at eight bits.
    private static let pointsOnCurve: Int = 1024

    private var primaries: Chromaticities = sRGB
    private var transfer: Transfer = .sRGB

    init() {}

    /// Whatever the file leaves unsaid is 0, and is then taken to be as in sRGB.
    init(primariesCode: Int, transferCode: Int, gamma: Double, chromaticities: [Double]) {
        transfer = gamma > 0 ? Transfer(gamma: gamma) : Transfer(code: transferCode)
        let areGiven = chromaticities.contains { $0 > 0 }
        let areSRGB = zip(chromaticities, Self.sRGB).allSatisfy { abs($0 - $1) < Self.rounding }
        if let named = Self.primariesByCode[primariesCode] {
            primaries = named
        } else if areGiven, !areSRGB {
            primaries = chromaticities
        }
    }

    /// For the caller to close. Nil if the pixels are sRGB as they are.
    func makeProfile(for colours: Decoding.Colours) -> cmsHPROFILE? {
        guard transfer != .sRGB || primaries != Self.sRGB else { return nil }
        let points = (0..<Self.pointsOnCurve).map { Double($0) / Double(Self.pointsOnCurve - 1) }
        let light = points.map { Float(transfer.light(of: $0)) }
        guard let curve = cmsBuildTabulatedToneCurveFloat(nil, UInt32(light.count), light) else { return nil }
        defer { cmsFreeToneCurve(curve) }

        var white = colour(0)
        if colours == .grey { return cmsCreateGrayProfile(&white, curve) }
        var corners = cmsCIExyYTRIPLE(Red: colour(1), Green: colour(2), Blue: colour(3))
        return cmsCreateRGBProfile(&white, &corners, [curve, curve, curve])
    }

    private func colour(_ number: Int) -> cmsCIExyY {
        cmsCIExyY(x: primaries[2 * number], y: primaries[2 * number + 1], Y: 1)
    }
}
