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

/// What to send for the pictures of one frame.
struct PictureBytes {
    let beforeText: [UInt8]
    let afterText: [UInt8]
}

/// Puts the pictures of each frame on the terminal, behind ncurses' back.
protocol PictureLayer {
    /// It may change the cells under the pictures.
    mutating func show(_ canvas: inout Canvas) -> PictureBytes
    /// The screen is about to be cleared. Returns the bytes that make the terminal let go of everything.
    mutating func reset() -> [UInt8]

    /// How many bytes of its picture `show` would send for it. None if the terminal has them.
    func cost(of placement: Placement) -> Int
    /// The next bytes of a picture that a later frame is to show. Nil if the protocol takes a picture only in one piece.
    mutating func upload(_ placement: Placement, atMost byteCount: Int) -> [UInt8]?
    /// Whether its upload has begun and not ended.
    func isUploading(_ placement: Placement) -> Bool
}
