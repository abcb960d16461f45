import Imaging

/// A picture with another colour in each quarter, so that any turn or flip shows.
enum FourCorners {
    static let topLeft = Pixel(220, 30, 30, 255)
    static let topRight = Pixel(30, 200, 30, 255)
    static let bottomLeft = Pixel(30, 30, 220, 255)
    static let bottomRight = Pixel(230, 230, 230, 255)
    static let corners = [topLeft, topRight, bottomLeft, bottomRight]

    static let original = Bitmap(size: PixelSize(128, 64)) { x, y in
        let isLeft = x < 64
        if y < 32 { return isLeft ? topLeft : topRight }
        return isLeft ? bottomLeft : bottomRight
    }
}
