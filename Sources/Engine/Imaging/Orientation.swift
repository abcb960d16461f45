/// What must be done to stored pixels to stand them upright, as EXIF numbers it.
package enum Orientation: Int, Sendable {
    case upright = 1
    case flipAcross = 2
    case turnHalfway = 3
    case flipDown = 4
    case transpose = 5
    case turnRight = 6
    case transverse = 7
    case turnLeft = 8

    /// What brings upright pixels back to how they are stored.
    var undone: Orientation {
        switch self {
        case .turnRight: .turnLeft
        case .turnLeft: .turnRight
        case .upright, .flipAcross, .turnHalfway, .flipDown, .transpose, .transverse: self
        }
    }

    package func turned(_ size: PixelSize) -> PixelSize {
        swapsSides ? size.transposed : size
    }

    func turned(_ stored: Bitmap) -> Bitmap {
        guard self != .upright else { return stored }
        let swapsSides = swapsSides
        let readsFromRight = readsFromRight
        let readsFromBottom = readsFromBottom
        return Bitmap(size: turned(stored.size)) { x, y in
            var column = swapsSides ? y : x
            var row = swapsSides ? x : y
            if readsFromRight { column = stored.size.width - 1 - column }
            if readsFromBottom { row = stored.size.height - 1 - row }
            return stored[column, row]
        }
    }

    /// Where a part of the upright picture lies among the stored pixels.
    func stored(_ upright: PixelRect, in storedSize: PixelSize) -> PixelRect {
        let size = turned(upright.size)
        var left = swapsSides ? upright.top : upright.left
        var top = swapsSides ? upright.left : upright.top
        if readsFromRight { left = storedSize.width - left - size.width }
        if readsFromBottom { top = storedSize.height - top - size.height }
        return PixelRect(left: left, top: top, size: size)
    }

    private var readsFromRight: Bool { [.flipAcross, .turnHalfway, .transverse, .turnLeft].contains(self) }
    private var readsFromBottom: Bool { [.turnHalfway, .flipDown, .turnRight, .transverse].contains(self) }

    private var swapsSides: Bool {
        switch self {
        case .upright, .flipAcross, .turnHalfway, .flipDown: false
        case .transpose, .turnRight, .transverse, .turnLeft: true
        }
    }
}
