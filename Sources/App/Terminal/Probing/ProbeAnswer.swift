import Graphics
import Imaging
import ScreenBasics

/// What a reply from the terminal tells the probe.
enum ProbeAnswer {
    case name(String)
    case background(isLight: Bool)
    case cellSize(PixelSize)
    case holdsFrames(Bool)
    case largestSixel(PixelSize)
    /// At least so many.
    case colors(ColorDepth)
    /// The answer to the last question of a round.
    case attributes(terminalClass: Int, claimSixel: Bool)

    private static let namePrefix: String = "P>|"
    private static let stylePrefix: String = "P1$r"
    /// The name is shown to the user, and no real one is longer.
    private static let longestName: Int = 40
    /// For the first hexadecimal digits of red, green and blue together: a mid grey has 8 of each.
    private static let lightestDark: Int = 3 * 8
    private static let cellSizeReport: Int = 6
    private static let frameHoldingMode: Int = 2026
    /// "Set" and "reset". The other states mean that the mode is unknown or cannot be changed.
    private static let usableModeStates: [Int] = [1, 2]
    /// Item 2 is the size of a sixel picture, and status 0 is success.
    private static let sixelSizeReport: [Int] = [2, 0]
    /// A limit below this many pixels is a terminal's mistake.
    private static let smallestSixelLimit: PixelSize = PixelSize(64, 64)
    private static let sixelAttribute: Int = 4

    /// Nil if the reply answers nothing that was asked.
    init?(_ reply: TerminalReply) {
        switch reply {
        case .string(let text) where text.hasPrefix(Self.namePrefix):
            self = .name(String(text.dropFirst(Self.namePrefix.count).prefix(Self.longestName)))

        case .string(let text) where text.hasPrefix("]11;rgb"):
            self = .background(isLight: Self.isLight(text))

        case .string(let text) where text.hasPrefix("]4;255;rgb"):
            self = .colors(.indexed)

        case .string(let text) where text.hasPrefix(Self.stylePrefix):
            self = .colors(Self.depth(ofStyle: text.dropFirst(Self.stylePrefix.count)))

        case .sequence(nil, let numbers, "t"):
            guard numbers.count == 3, numbers[0] == Self.cellSizeReport else { return nil }
            let height = numbers[1]
            let width = numbers[2]
            self = .cellSize(PixelSize(width, height))

        case .sequence("?", let numbers, "y"):
            guard numbers.first == Self.frameHoldingMode, let state = numbers.last else { return nil }
            self = .holdsFrames(Self.usableModeStates.contains(state))

        case .sequence("?", let numbers, "S"):
            guard numbers.count == 4, numbers.starts(with: Self.sixelSizeReport) else { return nil }
            let limit = PixelSize(numbers[2], numbers[3])
            guard Self.smallestSixelLimit.fits(in: limit) else { return nil }
            self = .largestSixel(limit)

        case .sequence("?", let numbers, "c"):
            let claimSixel = numbers.dropFirst().contains(Self.sixelAttribute)
            self = .attributes(terminalClass: numbers.first ?? 0, claimSixel: claimSixel)

        default:
            return nil
        }
    }

    /// The colour that the probe set comes back as "38:2::1:2:3m", or as the nearest of 256, like "38;5;16m".
    private static func depth(ofStyle text: Substring) -> ColorDepth {
        let numbers = text.split { !$0.isNumber }.compactMap { Int($0) }.drop { $0 != 38 }
        if numbers.starts(with: [38, 2]), numbers.suffix(3) == [1, 2, 3] { return .direct }
        return numbers.starts(with: [38, 5]) ? .indexed : .none
    }

    /// The text is like "]11;rgb:ffff/ffff/dddd", with any number of digits for each colour.
    private static func isLight(_ text: String) -> Bool {
        let colors = text.split { $0 == ":" || $0 == "/" }.dropFirst().prefix(3)
        let firstDigits = colors.compactMap { $0.first?.hexDigitValue }
        return firstDigits.reduce(0, +) > lightestDark
    }
}

extension TerminalReply {
    /// Whether the focus was gained or lost. Nil unless it is a report of that.
    var focus: Bool? {
        switch self {
        case .sequence(nil, [], "I"): true
        case .sequence(nil, [], "O"): false
        default: nil
        }
    }

    /// Whether it answers `EscapeSequence.attributesQuestion`.
    var isAttributes: Bool {
        guard case .attributes = ProbeAnswer(self) else { return false }
        return true
    }
}
