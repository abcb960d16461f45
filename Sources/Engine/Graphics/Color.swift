import Imaging

package enum ColorDepth: Comparable, Sendable {
    case none, eight, sixteen, indexed, direct

    /// From terminfo's number of colours.
    package init(count: Int32) {
        switch count {
        case ..<8: self = .none
        case ..<16: self = .eight
        case ..<256: self = .sixteen
        case ..<0x100_0000: self = .indexed
        default: self = .direct
        }
    }
}

/// A colour as ncurses numbers it: an index into the palette below 256, and 0xRRGGBB from there on.
package struct Color: Hashable, Sendable {
    package static let standard: Color = Color(number: -1)
    static let black: Color = Color(number: 0)
    package static let red: Color = Color(number: 1)
    package static let green: Color = Color(number: 2)
    package static let yellow: Color = Color(number: 3)
    package static let blue: Color = Color(number: 4)
    package static let magenta: Color = Color(number: 5)
    package static let cyan: Color = Color(number: 6)

    private static let paletteCount: Int32 = 256
    private static let faintestRed: Int32 = 0x010000

    package let number: Int32

    package init(number: Int32) {
        self.number = number
    }

    package init(rgb: Int32) {
        // Pure blues would be taken for palette colours, so they get a trace of red.
        let isPaletteNumber = rgb < Self.paletteCount
        number = isPaletteNumber ? rgb | Self.faintestRed : rgb
    }
}

extension Color {
    /// A colour near the pixel's, found without a search. Neighbours often get the same one, which is sent only once.
    init(roughly pixel: Pixel) {
        let red = Self.roughLevel(pixel.x)
        let green = Self.roughLevel(pixel.y)
        let blue = Self.roughLevel(pixel.z)
        self.init(rgb: red << 16 | green << 8 | blue)
    }

    /// Of 256 indexed colours, those from 16 on are a cube with six levels each of red, green and blue.
    init(inCubeNear pixel: Pixel) {
        let cubeStart: Int32 = 16
        let side: Int32 = 6
        let red = Self.cubeLevel(pixel.x)
        let green = Self.cubeLevel(pixel.y)
        let blue = Self.cubeLevel(pixel.z)
        self.init(number: cubeStart + red * side * side + green * side + blue)
    }

    /// The highest of each run of eight levels.
    private static func roughLevel(_ channel: UInt8) -> Int32 {
        let lowBits: UInt8 = 0b111
        return Int32(channel | lowBits)
    }

    /// The cube's levels are 0, and then 95 to 255 in steps of 40. Each takes what lies within half a step.
    private static func cubeLevel(_ channel: UInt8) -> Int32 {
        let step: Int32 = 40
        let startOfLevelOne: Int32 = 95 - step / 2
        let value = Int32(channel)
        if value < startOfLevelOne { return 0 }
        return 1 + (value - startOfLevelOne) / step
    }
}
