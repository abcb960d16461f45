import Graphics

/// Sixel and iTerm2: the terminal keeps nothing but what is on screen, so a picture that moves is painted again.
struct PaintedPictures: PictureLayer {
    private let isInTmux: Bool
    private var shown: [Placement] = []

    init(isInTmux: Bool) {
        self.isInTmux = isInTmux
    }

    mutating func show(_ canvas: inout Canvas) -> (before: [UInt8], after: [UInt8]) {
        // Touching the last line would scroll the screen.
        let wanted = canvas.placements.filter { $0.area.bottom < canvas.size.rows }
        defer { shown = wanted }
        var (erasing, painting): ([UInt8], [UInt8]) = ([], [])
        // Erasing what is about to be covered exactly would only flicker.
        for old in shown where !wanted.contains(where: { $0.area == old.area && $0.art.painted == old.art.painted }) {
            // iTerm2's pictures go only when something is written over them.
            let eraser =
                old.art.graphics == .iterm2
                ? String(repeating: " ", count: old.area.width) : "\u{1B}[\(old.area.width)X"
            for y in old.area.y..<old.area.bottom { erasing += .moving(toColumn: old.area.x, row: y) + eraser.utf8 }
        }
        for new in wanted where !shown.contains(new) {
            painting += .moving(toColumn: new.area.x, row: new.area.y)
            painting += isInTmux && new.art.graphics == .iterm2 ? new.art.bytes.throughTmux : new.art.bytes
        }
        return (erasing.unnoticed, painting.unnoticed)
    }

    mutating func reset() -> [UInt8] {
        var empty = Canvas(size: CellSize(columns: 0, rows: 0))
        return show(&empty).before
    }
}
