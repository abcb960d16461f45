import Imaging
import Testing

@testable import Harness

extension Emulator {
    func feed(_ text: String) {
        feed(Array(text.utf8))
    }
}

struct EmulatorTests {
    let screen = Emulator(columns: 20, rows: 4, personality: .plain)

    @Test func textAppearsWhereTheCursorWasPut() {
        screen.feed("one\u{1B}[3;1Htwo one")
        #expect(screen.lines == ["one", "", "two one", ""])
        #expect(screen.character(x: 1, y: 2) == "w")
        #expect(screen.count(of: "one") == 2)
        #expect(!screen.shows("three"))
    }

    @Test func whereReadsSplitTheOutputMakesNoDifference() {
        for byte in "\u{1B}[2;1H●é\u{1B}]52;c;AA\u{7}😀".utf8 {
            screen.feed([byte])
        }
        #expect(screen.lines == ["", "●é😀", "", ""])
        #expect(screen.strings == ["]52;c;AA"])
    }

    @Test func aCellIsFilledByItsBackgroundUnlessAFullBlockHidesThat() {
        screen.feed("a\u{1B}[38;2;1;2;3m\u{1B}[48;2;4;5;6mb█")
        #expect(screen.colour(x: 0, y: 0) == nil)
        #expect(screen.colour(x: 1, y: 0) == 0x040506)
        #expect(screen.colour(x: 2, y: 0) == 0x010203)
    }

    @Test func textFromThePaletteHasItsNumber() {
        screen.feed("\u{1B}[36ma\u{1B}[38;2;1;2;3mb")
        #expect(screen.textColour(x: 0, y: 0) == 6)
        #expect(screen.textColour(x: 1, y: 0) == nil)
    }

    @Test func privateModesAreSetAndReset() {
        screen.feed("\u{1B}[?1049;1000h\u{1B}[?25l\u{1B}[4h")
        #expect(screen.modes == [1000, 1049])
    }

    @Test func aStringEndsAtATerminatorABellOrACancelAndIsNeverText() {
        screen.feed("\u{1B}_a\u{1B}\\1\u{1B}]b\u{7}2\u{1B}Pc\u{18}3")
        #expect(screen.strings == ["_a", "]b", "Pc"])
        #expect(screen.line(0) == "123")
    }

    @Test func aPlainTerminalGivesNoNameAndClaimsNoSixel() {
        screen.feed("\u{1B}[>0q\u{1B}[c")
        #expect(screen.takeAnswers() == "\u{1B}[?62;22c")
    }

    @Test func aPersonalityAnswersEachQuestionOnceAndInOrder() {
        let personality = Personality(name: "foot", hasSixel: true, cell: PixelSize(7, 15))
        let screen = Emulator(columns: 20, rows: 4, personality: personality)
        screen.feed("\u{1B}[>0q\u{1B}[16t\u{1B}[c")
        #expect(screen.takeAnswers() == "\u{1B}P>|foot\u{1B}\\\u{1B}[6;15;7t\u{1B}[?62;4;22c")
        #expect(screen.takeAnswers() == "")
    }
}
