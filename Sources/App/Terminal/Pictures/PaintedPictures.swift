import Graphics
import ScreenBasics

/// Sixel and iTerm2: the terminal keeps nothing but what is on screen, so a picture that moves is painted again.
struct PaintedPictures: PictureLayer {
    private let isInTmux: Bool
    private var shown: [Placement] = []
    /// The last frame's, with those that could not be painted.
    private var drawn: [Placement] = []

    init(isInTmux: Bool) {
        self.isInTmux = isInTmux
    }

    mutating func show(_ canvas: inout Canvas) -> PictureBytes {
        drawn = canvas.placements
        // Touching the last line would scroll the screen.
        let wanted = canvas.placements.filter { $0.area.bottom < canvas.size.rows }
        return replaceShown(with: wanted)
    }

    mutating func reset() -> [UInt8] {
        drawn = []
        return replaceShown(with: []).beforeText
    }

    func cost(of placement: Placement) -> Int {
        drawn.contains(placement) ? 0 : placement.art.bytes.count
    }

    func upload(_ placement: Placement, atMost byteCount: Int) -> [UInt8]? { nil }

    func isUploading(_ placement: Placement) -> Bool { false }

    private mutating func replaceShown(with wanted: [Placement]) -> PictureBytes {
        var erasing: [UInt8] = []
        for old in shown where !wanted.contains(old) {
            // Erasing what is about to be covered exactly would only flicker. tmux would keep both, of the few it can.
            let willBeCovered = wanted.contains { $0.area == old.area && $0.art.painted == old.art.painted }
            if !willBeCovered || isInTmux { erase(old, into: &erasing) }
        }
        var painting: [UInt8] = []
        for new in wanted where !shown.contains(new) {
            paint(new, into: &painting)
        }
        shown = wanted
        return PictureBytes(
            beforeText: EscapeSequence.keepingCursor(erasing), afterText: EscapeSequence.keepingCursor(painting))
    }

    private func erase(_ placement: Placement, into bytes: inout [UInt8]) {
        let area = placement.area
        let eraser: [UInt8]
        if placement.art.graphics == .iterm2 || isInTmux {
            // iTerm2's pictures go only when something is written over them. tmux would erase the line's others too.
            eraser = Array(repeating: UInt8(ascii: " "), count: area.width)
        } else {
            eraser = EscapeSequence.erase(cells: area.width)
        }
        for y in area.y..<area.bottom {
            bytes += EscapeSequence.move(toColumn: area.x, row: y)
            bytes += eraser
        }
    }

    private func strips(of placement: Placement) -> [PixelArt.Strip] {
        if isInTmux, let strips = placement.art.stripsForTmux { return strips }
        return [PixelArt.Strip(art: placement.art, rows: 0..<placement.area.height)]
    }

    private func paint(_ placement: Placement, into bytes: inout [UInt8]) {
        let area = placement.area
        for strip in strips(of: placement) {
            bytes += EscapeSequence.move(toColumn: area.x, row: area.y + strip.rows.lowerBound)
            // tmux reads sixel itself.
            if isInTmux, strip.art.graphics == .iterm2 {
                bytes += EscapeSequence.throughTmux(strip.art.bytes)
            } else {
                bytes += strip.art.bytes
            }
        }
    }
}
