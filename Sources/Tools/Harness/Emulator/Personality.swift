import Imaging

/// What a terminal says about itself.
package struct Personality: Sendable {
    package static let plain: Personality = Personality()

    let name: String?
    let hasSixel: Bool
    let cell: PixelSize
    /// It answers no question at all.
    let isMute: Bool

    package init(name: String? = nil, hasSixel: Bool = false, cell: PixelSize = PixelSize(8, 16), isMute: Bool = false)
    {
        self.name = name
        self.hasSixel = hasSixel
        self.cell = cell
        self.isMute = isMute
    }

    /// `question` is what follows `ESC [`. Nil if this terminal would stay silent.
    func answer(to question: String) -> String? {
        guard !isMute else { return nil }
        switch question {
        case "c":  // What can you do? Feature 4 is sixel.
            return hasSixel ? "\u{1B}[?62;4;22c" : "\u{1B}[?62;22c"
        case ">0q", ">q":  // What is your name?
            guard let name else { return nil }
            return "\u{1B}P>|\(name)\u{1B}\\"
        case "16t":  // How many pixels is a cell?
            return "\u{1B}[6;\(cell.height);\(cell.width)t"
        default:
            return nil
        }
    }
}
