import Foundation
import Graphics
import Imaging
import Testing

@testable import Terminal

/// Runs the body with this thread in a locale, which decides how wide characters are.
func inLocale(_ name: String = "C.UTF-8", _ body: () throws -> Void) throws {
    let locale = try #require(newlocale(LC_CTYPE_MASK, name, nil))
    let earlier = uselocale(locale)
    defer {
        uselocale(earlier)
        freelocale(locale)
    }
    try body()
}

/// A picture that takes two columns and two rows.
func smallPicture(as graphics: Graphics) throws -> Rendition {
    var display = Display(colors: .direct, isUnicode: true)
    display.graphics = graphics
    let file = try Bitmap(size: PixelSize(16, 30), filledWith: Pixel(200, 0, 0, 255)).png()
    let options = RenderOptions(box: CellSize(columns: 2, rows: 2), filter: .sepia, display: display)
    return try Rendition(of: Picture(decoding: file, toFit: nil), options: options, checkpoint: {})
}

extension Canvas {
    init(columns: Int, rows: Int) {
        self.init(size: CellSize(columns: columns, rows: rows))
    }

    var text: [String] {
        (0..<size.rows).map { StyledText(cells: line($0)).string }
    }
}
