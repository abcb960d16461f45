import Demo
import Imaging

/// Photos that are large enough for a part of the file to be worth stopping at.
enum LargePhoto {
    /// Painted once for all the tests that need no other, since that takes seconds in a debug build.
    static let usual = paint(1)
    /// Slow enough for the program to hang up long before such a file has ended.
    static let link = Link(bitsPerSecond: 4e6, latency: 0)

    static func paint(_ number: Int) -> Bitmap {
        Landscape(number).bitmap(size: PixelSize(1200, 900), grain: 9)
    }
}
