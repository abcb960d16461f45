import Foundation
import Graphics
import Imaging
import Platform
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
    /// Far more than the one line that tmux prints.
    private static let longestRead: Int = 4096

    private(set) var clues: GraphicsChoice.Clues = GraphicsChoice.Clues()
    private(set) var cellPixels: PixelSize?
    private(set) var largestSixel: PixelSize?
    private(set) var holdsFrames: Bool = false
    private(set) var hasLightBackground: Bool = false
    private var tmux: TmuxQuery?

    package init(forcing graphics: Graphics?, environment: [String: String] = ProcessInfo.processInfo.environment) {
        clues.forced = graphics
        clues.environment = environment
    }

    /// While tmux is being asked: call `readTmux` when this can be read.
    var tmuxOutput: Descriptor? { tmux?.output }

    mutating func begin() -> [UInt8] {
        if clues.environment["TMUX"] != nil { tmux = try? TmuxQuery() }
        return ask(Self.firstQuestions)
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
        case .attributes(let claimSixel): clues.claimsSixel = claimSixel
        }
    }

    mutating func readTmux() {
        guard let query = tmux else { return }
        let bytes = try? query.output.read(upTo: Self.longestRead)
        if let bytes, !bytes.isEmpty {
            clues.tmuxAnswer += String(utf8: bytes)
        } else {
            query.child.wait()
            tmux = nil
        }
    }

    /// A round ends with the question that every terminal answers, so after that answer no other will come.
    private func ask(_ questions: String) -> [UInt8] {
        Array(questions.utf8) + EscapeSequence.attributesQuestion
    }
}
