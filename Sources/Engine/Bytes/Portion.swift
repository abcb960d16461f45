import Imaging

/// How much of a picture's file will do.
package enum Portion: Equatable, Sendable {
    case whole
    /// As much as makes a picture that fits this box.
    case fitting(PixelSize)
}
