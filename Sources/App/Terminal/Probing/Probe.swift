import Foundation
import Graphics
import Imaging
import ScreenBasics
import Support

/// Asks the terminal what it can do, and takes the answers whenever they come. No frame waits for them.
package struct Probe {
    /// Its name, its cell size and its background.
    private static let firstQuestions: String = "\u{1B}[>0q\u{1B}[16t\u{1B}]11;?\u{1B}\\"
    /// Whether it can hold a frame back until it is whole. Simpler terminals would print part of this.
    private static let pixelQuestions: String = "\u{1B}[?2026$p"
    /// Asks for 256 colours, and how large a picture may be.
    private static let sixelQuestions: String = "\u{1B}[?1;3;256S\u{1B}[?2;1;0S"
    /// Sets a true colour and asks what it has become, and then what the last of 256 colours is.
    private static let colorQuestions: [UInt8] = EscapeSequence.keepingCursor(
        Array("\u{1B}[38;2;1;2;3m\u{1B}P$qm\u{1B}\\\u{1B}]4;255;?\u{1B}\\".utf8))
    /// From here on a terminal says that it follows the VT220, or at least its way with strings.
    private static let leastClassForStrings: Int = 61

    private(set) var clues: GraphicsChoice.Clues = GraphicsChoice.Clues()
    private(set) var cellPixels: PixelSize?
    private(set) var largestSixel: PixelSize?
    private(set) var holdsFrames: Bool = false
    private(set) var hasLightBackground: Bool = false
    private var answeredColors: ColorDepth = .none
    private var terminalClass: Int = 0
    private var hasAskedAboutColors: Bool = false

    package init(forcing graphics: Graphics?, environment: [String: String] = ProcessInfo.processInfo.environment) {
        clues.forced = graphics
        clues.environment = environment
    }

    /// What the terminal has been found to have, where `TERM` and `COLORTERM` claim so many.
    func colors(claimed: ColorDepth) -> ColorDepth {
        // tmux takes any colour, but with too few outside, it shows the nearest.
        if clues.isInTmux, let outside = clues.tmuxAnswer.outerTerminalColors { return outside }
        if TerminalName(clues.name ?? "").hasDirectColor { return .direct }
        return max(claimed, answeredColors)
    }

    func begin() -> [UInt8] {
        ask(Self.firstQuestions)
    }

    /// Once, and only after the first answers. Apple's Terminal would print this, and GNU screen would pass it on to
    /// the terminal outside; both say that they are a VT100.
    mutating func askAboutColors(beyond depth: ColorDepth) -> [UInt8] {
        let knowsStrings = terminalClass >= Self.leastClassForStrings || clues.name != nil
        let couldHaveMore = depth != .none && depth != .direct
        guard knowsStrings, couldHaveMore, !clues.isInTmux, !hasAskedAboutColors else { return [] }
        hasAskedAboutColors = true
        return Self.colorQuestions + EscapeSequence.attributesQuestion
    }

    func askMore(about graphics: Graphics) -> [UInt8] {
        switch graphics {
        case .kitty, .iterm2: return ask(Self.pixelQuestions)
        case .sixel: return ask(Self.pixelQuestions + Self.sixelQuestions)
        case .cells, .none: return []
        }
    }

    /// A new font size comes with a resize. A terminal that did not answer before is not asked again.
    func askAboutCellsAgain() -> [UInt8] {
        guard cellPixels != nil else { return [] }
        return ask(Self.firstQuestions)
    }

    package mutating func take(_ reply: TerminalReply) {
        guard let answer = ProbeAnswer(reply) else { return }
        switch answer {
        case .name(let name): clues.name = name
        case .background(let isLight): hasLightBackground = isLight
        case .cellSize(let size): cellPixels = size
        case .holdsFrames(let holds): holdsFrames = holds
        case .largestSixel(let size): largestSixel = size
        case .colors(let depth): answeredColors = max(answeredColors, depth)
        case .attributes(let terminalClass, let claimSixel):
            self.terminalClass = terminalClass
            clues.claimsSixel = claimSixel
            clues.hasAnswered = true
        }
    }

    mutating func take(tmuxAnswer: TmuxAnswer) {
        clues.tmuxAnswer = tmuxAnswer
    }

    /// A round ends with the question that every terminal answers, so after that answer no other will come.
    private func ask(_ questions: String) -> [UInt8] {
        Array(questions.utf8) + EscapeSequence.attributesQuestion
    }
}
