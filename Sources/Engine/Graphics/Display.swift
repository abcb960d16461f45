import Imaging

/// The ways of putting a picture on a terminal.
package enum Graphics: String, CaseIterable, Sendable {
    case kitty, sixel, iterm2, cells, none

    package var hasPixels: Bool { self != .cells && self != .none }
}

/// How a terminal can show pictures.
package struct Display: Hashable, Sendable {
    package var colors: ColorDepth
    package var isUnicode: Bool
    package var graphics: Graphics = .cells
    /// The usual shape, until the terminal tells its own.
    package var cellPixels: PixelSize = PixelSize(8, 16)
    /// Some terminals crop what is larger.
    package var largestPicture: PixelSize = PixelSize(8192, 8192)

    package init(colors: ColorDepth, isUnicode: Bool) {
        self.colors = colors
        self.isUnicode = isUnicode
    }
}
