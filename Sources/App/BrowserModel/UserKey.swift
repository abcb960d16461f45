import ScreenBasics
import Support

/// A key of the user's own, and the shell command that it runs. It comes before any of inview's.
package struct UserKey: Equatable, Sendable {
    private static let namedKeys: [Key] = [" ", .enter, .tab, .backspace, .home, .end, .pageUp, .pageDown]
    /// The way out and the way to help; and those that the terminal turns into signals or into other keys.
    private static let reservedKeys: Set<Key> = [
        "q", "?", .control("c"), .control("z"), .control("h"), .control("i"), .control("j"), .control("m"),
    ]

    package let key: Key
    package let command: String

    /// `e:gimp`, `ctrl-e:gimp` or `enter:gimp`.
    package init?(_ written: String) {
        // The key may be a colon itself.
        guard let colon = written.dropFirst().firstIndex(of: ":") else { return nil }
        guard let key = Self.key(named: String(written[..<colon])), !Self.reservedKeys.contains(key) else { return nil }
        self.key = key
        command = written[colon...].dropFirst().trimmed
        if command.isEmpty { return nil }
    }

    private static func key(named name: String) -> Key? {
        guard let last = name.unicodeScalars.last, last.harmlessStandIn == nil else { return nil }
        if name.unicodeScalars.count == 1 { return .character(last) }
        if ["ctrl-", "^"].contains(name.dropLast().lowercased()), last.isASCII, UInt8(ascii: last).isLetter {
            return .control(UInt8(ascii: last).lowercased.scalar)
        }
        return namedKeys.first { $0.name.lowercased() == name.lowercased() }
    }
}
