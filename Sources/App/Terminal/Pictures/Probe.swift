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
    /// Every terminal answers this, so after its answer no other will come.
    private static let lastQuestion: String = "\u{1B}[c"

    private(set) var clues: GraphicsChoice.Clues = GraphicsChoice.Clues()
    private(set) var cellPixels: PixelSize?
    private(set) var largestSixel: PixelSize?
    private(set) var holdsFrames: Bool = false
    private(set) var isLight: Bool = false
    /// When the latest questions were asked, until they are all answered.
    private(set) var askedAt: Seconds?
    private(set) var tmux: (child: Child, answer: Descriptor)?
    private var roundsOpen: Int = 0

    package init(forcing graphics: Graphics?) {
        clues.forced = graphics
        clues.environment = ProcessInfo.processInfo.environment
    }

    mutating func begin() -> [UInt8] {
        if clues.environment["TMUX"] != nil, let (reading, writing) = try? Descriptor.pipe() {
            let command = ["tmux", "display-message", "-p", GraphicsChoice.tmuxQuestion]
            tmux = (try? Child(command, streams: [.nothing, .descriptor(writing), .nothing])).map { ($0, reading) }
        }
        return ask(Self.firstQuestions)
    }

    mutating func askMore(about graphics: Graphics) -> [UInt8] {
        graphics.hasPixels ? ask(Self.pixelQuestions + (graphics == .sixel ? Self.sixelQuestions : "")) : []
    }

    /// A new font size comes with a resize.
    mutating func askAboutCellsAgain() -> [UInt8] {
        cellPixels == nil ? [] : ask(Self.firstQuestions)
    }

    package mutating func take(_ reply: Reply) {
        switch reply {
        case .string(let text) where text.hasPrefix("P>|"): clues.name = String(text.dropFirst(3).prefix(40))
        case .string(let text) where text.hasPrefix("]11;rgb"):
            isLight =
                text.split { $0 == ":" || $0 == "/" }.dropFirst().prefix(3).compactMap { $0.first?.hexDigitValue }
                .reduce(0, +) > 24
        case .sequence(nil, let numbers, "t") where numbers.count == 3 && numbers[0] == 6:
            cellPixels = PixelSize(numbers[2], numbers[1])
        case .sequence("?", let numbers, "y") where numbers.first == 2026: holdsFrames = [1, 2].contains(numbers.last)
        case .sequence("?", let numbers, "S")
        where numbers.count == 4 && numbers.starts(with: [2, 0]) && min(numbers[2], numbers[3]) >= 64:
            largestSixel = PixelSize(numbers[2], numbers[3])
        case .sequence("?", let numbers, "c"):
            clues.claimsSixel = numbers.dropFirst().contains(4)
            roundsOpen = max(0, roundsOpen - 1)
            if roundsOpen == 0 { askedAt = nil }
        default: break
        }
    }

    mutating func readTmux() {
        if let bytes = try? tmux?.answer.read(upTo: 4096), !bytes.isEmpty {
            return clues.tmuxAnswer += String(utf8: bytes)
        }
        tmux.take()?.child.wait()
    }

    private mutating func ask(_ questions: String) -> [UInt8] {
        roundsOpen += 1
        askedAt = Uptime.now
        return Array((questions + Self.lastQuestion).utf8)
    }
}
