import Imaging

/// The ways of putting a picture on a terminal.
package enum Graphics: String, CaseIterable, Sendable {
    case kitty, sixel, iterm2, cells, none

    package var hasPixels: Bool { self != .cells && self != .none }
}

/// How a terminal can show pictures.
package struct Display: Hashable, Sendable {
    package static let usualLargestPicture: PixelSize = PixelSize(8192, 8192)

    package var colors: ColorDepth
    package var isUnicode: Bool
    package var graphics: Graphics = .cells
    /// The usual shape, until the terminal tells its own.
    package var cellPixels: PixelSize = PixelSize(8, 16)
    /// Some terminals crop what is larger.
    package var largestPicture: PixelSize = usualLargestPicture
    /// tmux reads sixel itself, and keeps only a few pictures, of a limited length each.
    package var holdsFewSixels: Bool = false

    var hasHalfBlocks: Bool { isUnicode && colors != .none }

    /// There are too many thumbnails for such a terminal, and a coarse one is better than a blank.
    package var forThumbnails: Display {
        var display = self
        if holdsFewSixels { display.graphics = .cells }
        return display
    }

    package init(colors: ColorDepth, isUnicode: Bool) {
        self.colors = colors
        self.isUnicode = isUnicode
    }
}
