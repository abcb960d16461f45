import Graphics
import ScreenBasics

/// Real pixels on some cells of a frame.
struct Placement: Equatable, Sendable {
    /// What lies under them. It looks blank, but ncurses will not clear it away as a blank.
    static let backing: Cell = Cell(" ", Style(.standard, [.bold, .dim]))

    let art: PixelArt
    let area: Rect

    static func == (left: Placement, right: Placement) -> Bool { left.art === right.art && left.area == right.area }
}

/// Puts the pictures of each frame on the terminal, behind ncurses' back.
protocol PictureLayer {
    /// The bytes to send before and after the frame's text. It may change the cells under the pictures.
    mutating func show(_ canvas: inout Canvas) -> (before: [UInt8], after: [UInt8])
    /// The screen is about to be cleared. Returns the bytes that make the terminal let go of everything.
    mutating func reset() -> [UInt8]
}

extension [UInt8] {
    static func moving(toColumn x: Int, row y: Int) -> [UInt8] { Array("\u{1B}[\(y + 1);\(x + 1)H".utf8) }

    /// Leaves the cursor and the colours where ncurses believes they are.
    var unnoticed: [UInt8] { isEmpty ? [] : Array("\u{1B}7\u{1B}[m".utf8) + self + "\u{1B}8".utf8 }

    /// Asks tmux to hand a sequence on to the terminal outside it.
    var throughTmux: [UInt8] {
        Array("\u{1B}Ptmux;".utf8)
            + split(separator: 0x1B, omittingEmptySubsequences: false).joined(separator: [0x1B, 0x1B]) + "\u{1B}\\".utf8
    }
}
