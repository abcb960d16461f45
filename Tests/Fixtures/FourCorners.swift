import Imaging

/// A picture with another colour in each quarter, so that any turn or flip shows.
enum FourCorners {
    static let corners = [
        Pixel(220, 30, 30, 255), Pixel(30, 200, 30, 255), Pixel(30, 30, 220, 255), Pixel(230, 230, 230, 255),
    ]
    static let original = Bitmap(size: PixelSize(128, 64)) { corners[$0 / 64 + $1 / 32 * 2] }
}
