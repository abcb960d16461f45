import Graphics
import Platform
import Support

/// A run of tmux that asks it about itself and about the terminal outside it.
struct TmuxQuery {
    private static let isShown: String =
        "#{&&:#{window_active_clients},#{?pane_in_mode,0,#{?window_zoomed_flag,#{pane_active},1}}}"
    private static let audience: String = "#{session_attached_list} #{client_pid} #{client_discarded}"
    private static let question: String =
        "#{allow-passthrough}|#{client_termfeatures}|#{client_termtype}\n\(isShown)\n\(audience)"

    let child: Child
    let output: Descriptor

    init() throws {
        let (reading, writing) = try Descriptor.pipe()
        let command = ["tmux", "display-message", "-p", Self.question]
        child = try Child(command, streams: [.nothing, .descriptor(writing), .nothing])
        output = reading
    }
}

/// What a `TmuxQuery` printed.
struct TmuxAnswer {
    let allowsPassthrough: Bool
    let outerTerminalHasSixel: Bool
    /// At least. tmux lists only what it knows beyond terminfo.
    let outerTerminalColors: ColorDepth
    let outerTerminalName: String
    /// Whether the pane is on no screen, as in another window or with nobody attached.
    let isHidden: Bool
    /// Changes when a terminal attaches, and when tmux has dropped output for one that is too slow.
    let audience: String

    init(_ text: String) {
        let lines = text.split(separator: "\n", omittingEmptySubsequences: false)
        let fields = lines[0].split(separator: "|", maxSplits: 2, omittingEmptySubsequences: false).map(\.trimmed)
        let features = (fields.dropFirst().first ?? "").split(separator: ",")
        allowsPassthrough = ["on", "all", "1"].contains(fields.first)
        outerTerminalHasSixel = features.contains("sixel")
        if features.contains("RGB") {
            outerTerminalColors = .direct
        } else {
            outerTerminalColors = features.contains("256") ? .indexed : .none
        }
        outerTerminalName = fields.last ?? ""
        isHidden = lines.dropFirst().first == "0"
        audience = lines.dropFirst(2).joined()
    }
}
