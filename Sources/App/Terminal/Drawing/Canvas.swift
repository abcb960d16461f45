import Graphics
import ScreenBasics

/// A picture, and where a screen has drawn it.
struct DrawnPicture: Sendable {
    let picture: Rendition
    let area: Rect

    /// Nil unless it has real pixels.
    var placement: Placement? {
        guard case .pixels(let art) = picture.content else { return nil }
        return Placement(art: art, area: area)
    }
}

/// One frame. Screens draw here, which needs no terminal; whatever falls outside is left out.
package struct Canvas: Sendable {
    /// The least space between a text on the left and one on the right.
    private static let gap: Int = 2

    package let size: CellSize
    package private(set) var cells: [Cell]
    /// Text that is written over real pixels takes the whole picture away, since no protocol can draw under it.
    private(set) var placements: [Placement] = []
    /// All that were drawn whole, whatever has been written over them since.
    private(set) var pictures: [DrawnPicture] = []

    package init(size: CellSize) {
        self.size = size
        cells = Array(repeating: .blank, count: size.columns * size.rows)
    }

    package var bounds: Rect { Rect(size) }

    package func line(_ y: Int) -> ArraySlice<Cell> {
        let start = y * size.columns
        return cells[start..<start + size.columns]
    }

    /// The first line of an area that lies on the canvas.
    func cells(on area: Rect) -> ArraySlice<Cell> {
        line(area.y).dropFirst(area.x).prefix(area.width)
    }

    /// Writes on the first line of the area, with an ellipsis if the text does not fit.
    package mutating func write(_ text: StyledText, in area: Rect) {
        let area = area.intersection(bounds)
        guard !area.isEmpty else { return }
        put(text.truncated(to: area.width).cells[...], x: area.x, y: area.y)
    }

    package mutating func write(_ lines: [StyledText], in area: Rect) {
        for (number, line) in lines.prefix(area.height).enumerated() {
            write(line, in: area.line(number))
        }
    }

    /// Writes one text from the left and one from the right. The left one gives way.
    package mutating func write(left: StyledText, right: StyledText, in area: Rect) {
        let reserved = right.width == 0 ? 0 : right.width + Self.gap
        write(left, in: area.inset(right: reserved))
        write(right, in: area.inset(left: max(0, area.width - right.width)))
    }

    /// Repeats the first cell of the pattern.
    package mutating func fill(_ area: Rect, with pattern: StyledText = " ") {
        let area = area.intersection(bounds)
        let line = Array(repeating: pattern.cells.first ?? .blank, count: area.width)
        for y in area.y..<area.bottom {
            put(line[...], x: area.x, y: y)
        }
    }

    /// Draws a picture in the middle of the area.
    package mutating func draw(_ picture: Rendition, in area: Rect) {
        let place = area.centering(picture.size).intersection(bounds)
        if place.size == picture.size { pictures.append(DrawnPicture(picture: picture, area: place)) }
        switch picture.content {
        case .cells(let cells):
            for row in 0..<place.height {
                let start = row * picture.size.columns
                put(cells[start...].prefix(place.width), x: place.x, y: place.y + row)
            }
        case .pixels(let art):
            // Real pixels cannot be cropped.
            guard place.size == picture.size else { return }
            fill(place, with: StyledText(cells: [Placement.backing]))
            placements.append(Placement(art: art, area: place))
        case .nothing:
            break
        }
    }

    mutating func replace(_ placement: Placement, with parts: [Placement]) {
        guard let index = placements.firstIndex(of: placement) else { return }
        placements.replaceSubrange(index...index, with: parts)
    }

    /// Cyan and yellow are too pale to read on a light background.
    mutating func darkenText() {
        for index in cells.indices where cells[index].style.background == .standard {
            // Reversed, the colour is a bar's, and shows well.
            if cells[index].style.emphasis.contains(.reverse) { continue }
            if cells[index].style.foreground == .cyan { cells[index].style.foreground = .blue }
            if cells[index].style.foreground == .yellow { cells[index].style.foreground = .standard }
        }
    }

    private mutating func put(_ line: ArraySlice<Cell>, x: Int, y: Int) {
        guard !line.isEmpty else { return }
        let covered = Rect(x: x, y: y, width: line.count, height: 1)
        placements.removeAll { $0.area.overlaps(covered) }
        let start = y * size.columns + x
        let end = start + line.count
        // Half of a wide character cannot stay behind.
        if cells[start].isRightHalf { cells[start - 1] = .blank }
        if end < cells.count, cells[end].isRightHalf { cells[end] = .blank }
        cells.replaceSubrange(start..<end, with: line)
    }
}
