import Harness
import Testing

@testable import Fixtures

/// The screen suits the terminal's size, colours and characters.
struct AdaptingTests {
    /// The colour of the site's picture 5.
    static let trueRed = 0xE82020

    let site: TestSite

    init() throws {
        site = try TestSite()
    }

    /// The colour of a cell in the thumbnail of picture 5.
    func thumbnailColour(environment: [String: String], glyph: String = "●") throws -> Int? {
        let session = try site.browse(site.list(5), environment: environment)
        try session.wait(for: "\(glyph) row 5.")
        return session.look { $0.colour(x: Emulator.thumbnailColumn, y: 13) }
    }

    @Test(arguments: ["xterm-256color", "xterm-16color"])
    func aTerminalWithAPaletteGetsAColourFromIt(terminal: String) throws {
        let colour = try thumbnailColour(environment: ["COLORTERM": "", "TERM": terminal])
        #expect(colour != nil)
        #expect(colour != Self.trueRed)
    }

    @Test func aTerminalThatClaimsEightColoursAndAnswersWithMoreGetsThem() throws {
        let session = try site.browse(site.list(5), environment: ["COLORTERM": "", "TERM": "xterm"])
        try session.wait("it is asked") { $0.strings.contains("P$qm") }
        try session.press("\u{1B}P1$r0;38:2::1:2:3m\u{1B}\\")
        try session.wait("the colour is true") { $0.colour(x: Emulator.thumbnailColumn, y: 13) == Self.trueRed }
    }

    @Test func gnuScreenGetsNoTrueColourWhateverItHasInherited() throws {
        let colour = try thumbnailColour(environment: ["STY": "1.pts-0.host", "TERM": "screen-256color"])
        #expect(colour != nil)
        #expect(colour != Self.trueRed)
    }

    @Test func controlLSendsEveryPictureAgain() throws {
        let session = try site.browse(site.list(3), columns: 80, as: .newKitty)
        try session.wait("the pixels arrive") { $0.pictureCounts.held == 3 }
        try session.press(Keys.controlL)
        try session.wait("they come again") { $0.pictureCounts.received == 6 && $0.showsOwnPictures(1...3) }
    }

    @Test func aUserWhoWantsNoColourGetsNone() throws {
        #expect(try thumbnailColour(environment: ["NO_COLOR": "1"]) == nil)
    }

    @Test func aTerminalWithoutUnicodeGetsPlainGlyphsAndTrueColour() throws {
        #expect(try thumbnailColour(environment: ["LANG": "C"], glyph: "*") == Self.trueRed)
    }

    @Test func aLateAnswerThatTheBackgroundIsLightDarkensTheTextAndIsNoKey() throws {
        let cyan = 6
        let blue = 4
        let session = try site.browse(site.list(3))
        try session.wait("the title is cyan") { $0.textColour(x: 1, y: 0) == cyan }
        // As keys, the letters f in it would change the filter.
        try session.press("\u{1B}]11;rgb:ffff/ffff/eeee\u{1B}\\")
        try session.wait("the title is blue") { $0.textColour(x: 1, y: 0) == blue && $0.shows("filter: none") }
    }

    @Test func resizingDownToOneCellAndBackLosesNothing() throws {
        let session = try site.browse(site.list(50))
        try session.waitForPictures(1...12)
        for (columns, rows) in [(30, 8), (5, 3), (2, 1), (3, 50), (120, 40)] {
            let before = session.lastOutput
            session.resize(columns: columns, rows: rows)
            try waitUntil("it redraws") { session.lastOutput > before }
        }
        try session.waitForPictures(1...12)
    }
}
