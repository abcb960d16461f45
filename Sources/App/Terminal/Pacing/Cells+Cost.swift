import Graphics

extension Collection<Cell> {
    /// Roughly how many bytes it takes to write these cells one after another. Most go to changing the colours.
    func cost(at depth: ColorDepth) -> Int {
        var total = 0
        var style = Style()
        for cell in self {
            total += UTF8.width(Unicode.Scalar(cell.scalars.x) ?? " ")
            guard cell.style != style else { continue }
            style = cell.style
            if style.foreground != .standard { total += depth.bytesPerColor }
            if style.background != .standard { total += depth.bytesPerColor }
        }
        return total
    }
}

extension ColorDepth {
    fileprivate var bytesPerColor: Int {
        switch self {
        case .direct: "\u{1B}[48;2;255;255;255m".utf8.count
        case .indexed: "\u{1B}[48;5;255m".utf8.count
        case .sixteen, .eight: "\u{1B}[47m".utf8.count
        case .none: 0
        }
    }
}
