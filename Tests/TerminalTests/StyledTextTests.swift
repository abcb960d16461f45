import Graphics
import Terminal
import Testing

struct StyledTextTests {
    @Test func controlCharactersCannotGetIn() throws {
        try inLocale {
            #expect(StyledText("a\u{1B}[2J\n\u{202E}b", .plain).string == "a␛[2J \u{FFFD}b")
        }
    }

    @Test func aWideCharacterTakesTwoCellsAndAMarkNone() throws {
        try inLocale {
            let text = StyledText("日e\u{301}", .plain)
            #expect(text.width == 3)
            #expect(text.string == "日e\u{301}")
        }
    }

    @Test func aCharacterKeepsThreeMarksAtMost() throws {
        try inLocale {
            #expect(StyledText("\u{300}e\u{301}\u{302}\u{303}\u{304}", .plain).string == "e\u{301}\u{302}\u{303}")
        }
    }

    @Test func joinedEmojiAreShownAsTheirParts() throws {
        try inLocale {
            #expect(StyledText("👩🏽\u{200D}🚀❤\u{FE0F}", .plain).string == "👩🚀❤")
        }
    }

    @Test func withoutUnicodeSymbolsHaveStandIns() throws {
        try inLocale("C") {
            #expect(StyledText("○◐●✗ ╭─╮ … é", .plain).string == "o+*x +-+ ~ ?")
        }
    }

    @Test func truncatingEndsWithAnEllipsisAndSplitsNoCharacter() throws {
        try inLocale {
            #expect(StyledText("abcd", .plain).truncated(to: 4).string == "abcd")
            #expect(StyledText("abcde", .plain).truncated(to: 4).string == "abc…")
            #expect(StyledText("日本語", .plain).truncated(to: 4).string == "日…")
            #expect(StyledText("abc", .plain).truncated(to: 0).string == "")
        }
    }

    @Test func wrappingPrefersSpacesAndSplitsNoCharacter() throws {
        try inLocale {
            #expect(StyledText("one two three", .plain).wrapped(to: 8).map(\.string) == ["one two", "three"])
            #expect(StyledText("a bcdefghijk", .plain).wrapped(to: 8).map(\.string) == ["a bcdefg", "hijk"])
            #expect(StyledText("日本語", .plain).wrapped(to: 3).map(\.string) == ["日", "本", "語"])
        }
    }

    @Test func paddingNeverCuts() {
        #expect(StyledText("ab", .plain).padded(to: 4).string == "ab  ")
        #expect(StyledText("ab", .plain).padded(to: 1).string == "ab")
    }

    @Test func aProgressBarKeepsItsWidth() throws {
        try inLocale {
            #expect(StyledText.progressBar(0.6, width: 4).string == "━━──")
            #expect(StyledText.progressBar(7, width: 4).string == "━━━━")
            #expect(StyledText.progressBar(0.5, width: -1).string == "")
        }
    }
}
