import Imaging

/// How much of a picture's file will do.
package enum Portion: Equatable, Sendable {
    case whole
    /// As much as makes a picture that fits this box.
    case fitting(PixelSize)
    /// As much as tells the picture's format and size, and the file's length.
    case header

    func needsLess(than other: Portion) -> Bool { pixelCount < other.pixelCount }

    private var pixelCount: Int {
        switch self {
        case .whole: .max
        case .fitting(let box): box.area
        case .header: 0
        }
    }
}
