import ScreenBasics
import Support

/// How far a page of text has been scrolled. Only drawing knows how long it is, so keys may come before that is known.
package struct PageScroll: Sendable {
    /// Past the end of any page, and far from overflowing.
    private static let farDown: Int = 1 << 40

    package private(set) var top: Int = 0
    /// How many of its lines do not fit.
    private(set) var hiddenCount: Int = 0

    mutating func fit(hiddenCount: Int) {
        self.hiddenCount = hiddenCount
        top = min(top, hiddenCount)
    }

    /// False for an input that does not scroll.
    mutating func take(_ input: Input, linesInPage: Int) -> Bool {
        switch input {
        case .key("j"), .key(.down): top += 1
        case .key("k"), .key(.up): top -= 1
        case .key(" "), .key(.pageDown), .key(.control("f")): top += linesInPage
        case .key(.pageUp), .key(.control("b")): top -= linesInPage
        case .key(.control("d")): top += linesInPage / 2
        case .key(.control("u")): top -= linesInPage / 2
        case .key("g"), .key(.home): top = 0
        case .key("G"), .key(.end): top = Self.farDown
        case .wheel(let notches): top += notches * Navigation.wheelLines
        default: return false
        }
        top = top.clamped(to: 0...Self.farDown)
        return true
    }
}
