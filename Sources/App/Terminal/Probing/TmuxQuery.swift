import Platform

/// A run of tmux that asks it about itself and about the terminal outside it.
struct TmuxQuery {
    private static let isShown: String =
        "#{&&:#{!=:#{window_active_clients},0},#{?pane_in_mode,0,#{?window_zoomed_flag,#{pane_active},1}}}"
    private static let audience: String = "#{session_attached_list} #{client_pid} #{client_discarded}"
    private static let question: String =
        "#{allow-passthrough}|#{client_termfeatures}|#{client_termtype}\n\(isShown)\n\(audience)\n#{client_name}"

    let child: Child
    let output: Descriptor

    init() throws {
        let (reading, writing) = try Descriptor.pipe()
        var command = ["tmux", "display-message", "-p"]
        // Otherwise it would tell of whichever pane is in front.
        if let pane = System.variable("TMUX_PANE") { command += ["-t", pane] }
        // The second command lists each terminal's terminfo entry.
        command += [Self.question, ";", "show-messages", "-T"]
        child = try Child(command, streams: [.nothing, .descriptor(writing), .nothing])
        output = reading
    }
}
