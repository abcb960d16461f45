import Harness

/// The terminals that show real pixels, one for each way of sending them.
extension Personality {
    /// Its pictures are placed over the text.
    static let oldKitty = Personality(name: "kitty(0.26.5)")
    /// It has Unicode placeholders too.
    static let newKitty = Personality(name: "kitty(0.35.2)")
    static let sixel = Personality(hasSixel: true)
    /// It prefers iTerm2's protocol.
    static let wezTerm = Personality(name: "WezTerm 2024", hasSixel: true)
}
