import Graphics
import Support

/// What a `TmuxQuery` printed.
package struct TmuxAnswer {
    private(set) var allowsPassthrough: Bool = false
    private(set) var outerTerminalHasSixel: Bool = false
    /// As tmux believes, and so as it will show any colour. Nil if it has not said.
    private(set) var outerTerminalColors: ColorDepth?
    private(set) var outerTerminalName: String = ""
    /// Whether the pane is on no screen, as in another window or with nobody attached.
    private(set) var isHidden: Bool = false
    /// Changes when a terminal attaches, and when tmux has dropped output for one that is too slow.
    private(set) var audience: String = ""

    package init(_ text: String) {
        var lines = text.split(separator: "\n", omittingEmptySubsequences: false)[...]
        let about = lines.popFirst() ?? ""
        let fields = about.split(separator: "|", maxSplits: 2, omittingEmptySubsequences: false).map(\.trimmed)
        let features = (fields.dropFirst().first ?? "").split(separator: ",")
        allowsPassthrough = ["on", "all", "1"].contains(fields.first)
        outerTerminalHasSixel = features.contains("sixel")
        outerTerminalName = fields.last ?? ""
        isHidden = lines.popFirst() == "0"
        audience = String(lines.popFirst() ?? "")

        let client = lines.popFirst() ?? ""
        let entry = lines.drop { !$0.contains(" for \(client),") }.dropFirst().prefix { !$0.hasPrefix("Terminal") }
        if features.contains("RGB") || entry.contains(where: { $0.contains(" setrgbf: (string)") }) {
            outerTerminalColors = .direct
        } else if features.contains("256") {
            outerTerminalColors = .indexed
        } else if let line = entry.first(where: { $0.contains(" colors: (number)") }) {
            outerTerminalColors = line.split(separator: " ").last.flatMap { Int32($0) }.map(ColorDepth.init(count:))
        }
    }
}
