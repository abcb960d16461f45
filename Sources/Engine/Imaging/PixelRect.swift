/// A part of a picture.
package struct PixelRect: Hashable, Sendable {
    package let left: Int
    package let top: Int
    package let size: PixelSize

    package init(left: Int = 0, top: Int = 0, size: PixelSize) {
        self.left = left
        self.top = top
        self.size = size
    }

    package var right: Int { left + size.width }
    package var bottom: Int { top + size.height }
    var columns: Range<Int> { left..<right }
    var rows: Range<Int> { top..<bottom }

    /// Moved, and cut down if that is not enough, so that it lies in a picture of this size.
    package func kept(inside whole: PixelSize) -> PixelRect {
        let width = min(size.width, whole.width)
        let height = min(size.height, whole.height)
        return PixelRect(
            left: max(0, min(left, whole.width - width)), top: max(0, min(top, whole.height - height)),
            size: PixelSize(width, height))
    }
}
