import Imaging

/// How much of a picture's file will do.
package enum Portion: Equatable, Sendable {
    case whole
    /// As much as makes a picture that fits this box.
    case fitting(PixelSize)

    func needsLess(than other: Portion) -> Bool {
        guard case .fitting(let box) = self else { return false }
        guard case .fitting(let otherBox) = other else { return true }
        return box.area < otherBox.area
    }
}
