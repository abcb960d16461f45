import Platform
import Support

/// A run of tmux that asks it about itself and about the terminal outside it.
struct TmuxQuery {
    private static let question: String = "#{allow-passthrough}|#{client_termfeatures}|#{client_termtype}"

    let child: Child
    let output: Descriptor

    init() throws {
        let (reading, writing) = try Descriptor.pipe()
        let command = ["tmux", "display-message", "-p", Self.question]
        child = try Child(command, streams: [.nothing, .descriptor(writing), .nothing])
        output = reading
    }
}

/// What a `TmuxQuery` has printed so far.
struct TmuxAnswer {
    let allowsPassthrough: Bool
    let outerTerminalHasSixel: Bool
    let outerTerminalName: String

    init(_ text: String) {
        let fields = text.split(separator: "|", maxSplits: 2, omittingEmptySubsequences: false).map(\.trimmed)
        let features = fields.dropFirst().first ?? ""
        allowsPassthrough = ["on", "all", "1"].contains(fields.first)
        outerTerminalHasSixel = features.contains("sixel")
        outerTerminalName = fields.last ?? ""
    }
}
