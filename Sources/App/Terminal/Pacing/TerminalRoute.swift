/// What the environment says of the way to the user's terminal.
enum TerminalRoute {
    /// Nothing. It may be far away all the same, as after `sudo` or `kubectl exec`.
    case unknown
    case ssh
    /// The multiplexer answers questions itself, so they say nothing of the line behind it.
    case multiplexerOverSSH

    private static let sshVariables: [String] = ["SSH_CONNECTION", "SSH_TTY"]
    private static let multiplexerVariables: [String] = ["TMUX", "STY", "ZELLIJ"]

    init(environment: [String: String]) {
        let isOverSSH = Self.sshVariables.contains { !environment[$0, default: ""].isEmpty }
        let isInMultiplexer = Self.multiplexerVariables.contains { !environment[$0, default: ""].isEmpty }
        if !isOverSSH {
            self = .unknown
        } else if isInMultiplexer {
            self = .multiplexerOverSSH
        } else {
            self = .ssh
        }
    }
}
