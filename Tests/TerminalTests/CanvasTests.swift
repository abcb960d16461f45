import Graphics
import ScreenBasics
import Testing

@testable import Terminal

struct CanvasTests {
    @Test func whatFallsOutsideIsLeftOut() throws {
        try inLocale {
            var canvas = Canvas(columns: 5, rows: 2)
            canvas.write(["abcdef", "gh", "ij"], in: Rect(x: 2, y: 0, width: 9, height: 9))
            #expect(canvas.text == ["  ab…", "  gh "])
        }
    }

    @Test func theLeftTextGivesWayToTheRight() throws {
        try inLocale {
            var canvas = Canvas(columns: 10, rows: 1)
            canvas.write(left: "a long title", right: "1/9", in: canvas.bounds)
            #expect(canvas.text == ["a lo…  1/9"])
        }
    }

    @Test func halfOfAWideCharacterDoesNotStayBehind() throws {
        try inLocale {
            var canvas = Canvas(columns: 4, rows: 1)
            canvas.write(StyledText("日本", .plain), in: canvas.bounds)
            canvas.write(StyledText("ab", .plain), in: canvas.bounds.inset(left: 1))
            #expect(canvas.text == [" ab "])
        }
    }

    @Test func aBoxIsCentredAndCoversWhatWasThere() throws {
        try inLocale {
            var canvas = Canvas(columns: 12, rows: 4)
            canvas.fill(canvas.bounds, with: ".")
            canvas.drawBox(title: "Hi", lines: ["hello all"], widest: 6)
            #expect(canvas.text == [".╭─ Hi ───╮.", ".│ hello  │.", ".│ all    │.", ".╰────────╯."])
        }
    }

    @Test func textOverRealPixelsTakesTheWholePictureAway() throws {
        var canvas = Canvas(columns: 6, rows: 4)
        canvas.draw(try smallPicture(as: .kitty), in: canvas.bounds)
        canvas.write(StyledText("ab", .plain), in: canvas.bounds.line(1))
        #expect(canvas.placements.map(\.area) == [Rect(x: 2, y: 1, width: 2, height: 2)])
        canvas.write(StyledText("abc", .plain), in: canvas.bounds.line(1))
        #expect(canvas.placements.isEmpty)
    }

    @Test func realPixelsThatDoNotFitAreNotDrawn() throws {
        var canvas = Canvas(columns: 6, rows: 1)
        canvas.draw(try smallPicture(as: .kitty), in: canvas.bounds)
        #expect(canvas.placements.isEmpty)
    }

    @Test func paleTextIsDarkenedOnlyOnTheTerminalsOwnBackground() {
        var canvas = Canvas(columns: 3, rows: 1)
        let text = StyledText("a", .accent) + StyledText("b", .busy) + StyledText("c", Style(.cyan, on: .red))
        canvas.write(text, in: canvas.bounds)
        canvas.darkenText()
        #expect(canvas.cells.map(\.style.foreground) == [.blue, .standard, .cyan])
    }
}
