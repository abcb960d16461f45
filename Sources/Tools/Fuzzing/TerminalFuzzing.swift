import ScreenBasics
import Terminal

/// What a terminal sends: keys, the mouse, pastes and its answers to questions.
enum TerminalFuzzing {
    /// The parser gives up on longer sequences, and just where depends on how they arrive.
    private static let longestCompared: Int = 4096

    static func seeds() -> [[UInt8]] {
        let keys = "jé\u{1B}[6~\u{1B}OA\u{1B}[<64;3;4M\u{1B}[200~a\u{1B}[201~"
        let answers = "\u{1B}P>|kitty(0.35)\u{1B}\\\u{1B}[6;16;8t\u{1B}[?2;0;99;99S\u{1B}[?62;4c"
        return [Array(keys.utf8), Array(answers.utf8)]
    }

    static func check(_ bytes: [UInt8]) throws {
        var parser = InputParser()
        let inputs = parser.feed(bytes)
        if bytes.count <= longestCompared {
            try require(inputs == parseByteByByte(bytes), "where reads split the input makes no difference")
        }
        var probe = Probe(forcing: nil)
        for case .reply(let reply) in inputs {
            probe.take(reply)
        }
    }

    private static func parseByteByByte(_ bytes: [UInt8]) -> [Input] {
        var parser = InputParser()
        var inputs: [Input] = []
        for byte in bytes {
            inputs += parser.feed([byte])
        }
        return inputs
    }
}
