import ScreenBasics
import Terminal
import Testing

struct InputParserTests {
    static let examples: [(text: String, input: Input)] = [
        ("q", .key("q")),
        ("é", .key("é")),
        ("😀", .key("😀")),
        ("\r", .key(.enter)),
        ("\t", .key(.tab)),
        ("\u{7F}", .key(.backspace)),
        ("\u{4}", .key(.control("d"))),
        ("\u{1B}[A", .key(.up)),
        ("\u{1B}[1;5B", .key(.down)),
        ("\u{1B}OH", .key(.home)),
        ("\u{1B}[6~", .key(.pageDown)),
        ("\u{1B}[<0;12;3M", .click(x: 11, y: 2)),
        ("\u{1B}[<64;1;1M", .wheel(-1)),
        ("\u{1B}[<81;1;1M", .wheel(1)),
        ("\u{1B}[200~q\u{1B}[A\r\u{1B}[201~", .paste("q\u{1B}[A\r")),
        ("\u{1B}[?62;4c", .reply(.sequence(prefix: "?", numbers: [62, 4], final: "c"))),
        ("\u{1B}[6;99999999999999999999t", .reply(.sequence(prefix: nil, numbers: [6, 0], final: "t"))),
        ("\u{1B}P>|foot\u{1B}\\", .reply(.string("P>|foot"))),
        ("\u{1B}]11;rgb:0/0/0\u{7}", .reply(.string("]11;rgb:0/0/0"))),
    ]

    static let answer = Input.reply(.sequence(prefix: "?", numbers: [62], final: "c"))

    private func parse(_ text: String) -> [Input] {
        var parser = InputParser()
        return parser.feed(Array(text.utf8))
    }

    @Test(arguments: examples)
    func aSequenceIsOneInputAndLeavesTheNextAlone(text: String, input: Input) {
        #expect(parse(text + "x") == [input, .key("x")])
    }

    @Test(arguments: examples)
    func whereReadsSplitASequenceMakesNoDifference(text: String, input: Input) {
        var parser = InputParser()
        var inputs: [Input] = []
        for byte in text.utf8 {
            inputs += parser.feed([byte])
        }
        #expect(inputs == [input])
        #expect(parser.patience == nil)
    }

    @Test(arguments: ["\u{1B}[15~", "\u{1B}OP", "\u{1B}[[A", "\u{1B}[Mqqq", "\u{1B}[<2;1;1M", "\0"])
    func keysAndButtonsWithNoUseAreSwallowedWhole(text: String) {
        #expect(parse(text + "x") == [.key("x")])
    }

    @Test func brokenUTF8CostsNoKey() {
        var parser = InputParser()
        #expect(parser.feed([0xE2, 0x71, 0xFF, 0x80, 0x72]) == [.key("q"), .key("r")])
    }

    @Test func aSequenceThatBreaksIntoAnotherIsRead() {
        #expect(parse("\u{1B}[1;\u{1B}[A") == [.key(.up)])
        #expect(parse("\u{1B}Pab\u{1B}[A") == [.reply(.string("Pab")), .key(.up)])
    }

    @Test func aLoneEscapeBecomesTheKeyAfterAMoment() {
        var parser = InputParser()
        #expect(parser.feed([0x1B]) == [])
        #expect(parser.patience == 0.03)
        #expect(parser.giveUp() == [.key(.escape)])
        #expect(parser.patience == nil)
    }

    @Test func anEscapeKeyJustBeforeAnAnswerIsStillTheKey() {
        #expect(parse("\u{1B}\u{1B}[?62c") == [.key(.escape), Self.answer])
    }

    @Test func anAnswerAfterAltOIsNotTyped() {
        #expect(parse("\u{1B}O\u{1B}[?62c") == [Self.answer])
    }

    @Test func anAnswerThatPausesAfterItsFirstByteIsNotTyped() {
        var parser = InputParser()
        _ = parser.feed([0x1B])
        _ = parser.giveUp()
        #expect(parser.feed(Array("[?62c".utf8)) == [Self.answer])
    }

    @Test func anAnswerInTheMiddleOfAPasteIsNoPartOfIt() {
        #expect(parse("\u{1B}[200~a\u{1B}[?62cb\u{1B}[?1h\u{1B}[201~") == [Self.answer, .paste("ab\u{1B}[?1h")])
    }

    @Test func halfASequenceIsWaitedForLongerAndThenDropped() {
        var parser = InputParser()
        #expect(parser.feed(Array("\u{1B}[1;".utf8)) == [])
        #expect(parser.patience == 1)
        #expect(parser.giveUp() == [])
        #expect(parser.feed(Array("A".utf8)) == [.key("A")])
    }

    @Test(arguments: 1..<17) func aPasteMayPauseAnywhereAndNothingOfItIsTyped(pause: Int) {
        let bytes = Array("\u{1B}[200~a\u{1B}cq\u{1B}[201~j".utf8)
        var parser = InputParser()
        var inputs = parser.feed(Array(bytes[..<pause]))
        while parser.patience != nil { inputs += parser.giveUp() }
        inputs += parser.feed(Array(bytes[pause...]))
        // The very first byte, alone, cannot be told from the Esc key.
        inputs.removeAll { $0 == .pasteStalled || (pause == 1 && $0 == .key(.escape)) }
        #expect(inputs == [.paste("a\u{1B}cq"), .key("j")])
    }

    @Test func escapeEndsAPasteThatNeverEnds() {
        var parser = InputParser()
        #expect(parser.feed(Array("\u{1B}[200~quit".utf8)) == [])
        #expect(parser.giveUp() == [.pasteStalled])
        #expect(parser.feed([0x1B]) == [])
        #expect(parser.giveUp() == [.paste("quit")])
        #expect(parser.feed(Array("q".utf8)) == [.key("q")])
    }

    @Test func aLongPasteIsCutAndItsRestIsNotTyped() {
        let paste = "\u{1B}[200~" + String(repeating: "q", count: 5000) + "\u{1B}[201~"
        #expect(parse(paste) == [.paste(String(repeating: "q", count: 4096))])
    }
}
