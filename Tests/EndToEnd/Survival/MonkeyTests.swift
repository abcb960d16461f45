import Harness
import Platform
import Support
import Testing

@testable import Fixtures

struct MonkeyTests {
    /// Each monkey has a terminal of its own kind, and takes a share of the rows.
    struct Setup {
        let seed: Int
        let terminal: Personality
        let settle: String
    }

    static let setups = [
        Setup(seed: 0, terminal: .plain, settle: "0"),
        Setup(seed: 1, terminal: .oldKitty, settle: "50"),
        Setup(seed: 2, terminal: .sixel, settle: "0"),
    ]
    /// How many rows must come into view. `make soak` asks for a million.
    static let rowEntries = System.variable("INVIEW_SOAK_ROWS").flatMap { Int($0) } ?? 1200
    static let pagesInRound = min(1000, rowEntries / 100)
    static let rowsInPage = 12
    static let linesInRow = 3

    @Test(arguments: setups)
    func afterAbuseEveryRowSettlesAndNothingHasLeaked(setup: Setup) throws {
        let site = try UnrulySite.make()
        try site.workspace.write("bin/xdg-open", "#!/bin/sh".utf8, mode: 0o755)
        let session = try site.browse(
            site.list(50_000), "--timeout", "1.5", "--settle", setup.settle, as: setup.terminal)
        try session.wait(for: "of 50,000 ")
        var monkey = Monkey(session, seed: setup.seed)
        var entries = 0
        while entries * Self.setups.count < Self.rowEntries {
            try monkey.play(steps: 300)
            try monkey.tidyUp()
            let firstRow = Self.rowsInPage * monkey.random.below(3000) + 1
            let rowsInView = try turnPages(in: session, from: firstRow)
            // Only these are counted, since each is seen to happen.
            entries += Self.rowsInPage * Self.pagesInRound

            try waitUntilSettled(rowsInView, in: session)
            try waitUntil("no transfer is open: \(site.open)") { site.open.isEmpty }
            let usage = try ProcessUsage(of: session.child)
            #expect(usage.peakMemory < 250_000_000)
            #expect(usage.threads < 24)
            #expect(usage.descriptors < 64)
        }
        print("\(Format.count(entries)) row entries: \(try ProcessUsage(of: session.child))")
        #expect(try session.quit().status == 0)
        #expect(session.isRestored)
    }

    @Test func theMonkeyTidiesUpEvenStraightAfterAWrongQuestion() throws {
        let site = try UnrulySite.make()
        let session = try site.browse(site.list(50_000))
        try session.wait(for: "of 50,000 ")
        var monkey = Monkey(session, seed: 0)
        // It is refused only at the last row, so that the next keys are waiting by then.
        try session.press("wlength(hex(zeroblob(999 + index))) and json(iif(index < 50000, 1, '{'))\r")
        try monkey.tidyUp()
        #expect(try turnPages(in: session, from: 1).lowerBound == 1 + Self.rowsInPage * Self.pagesInRound)
    }

    /// Returns the rows that are in view at the end.
    func turnPages(in session: TerminalSession, from firstRow: Int) throws -> Range<Int> {
        var topRow = firstRow
        func waitForPage() throws {
            let position = " \(Format.count(topRow))–"
            try session.wait("the page from row \(topRow) is drawn") { $0.line(0).contains(position) }
        }
        // Coming from the end of the list puts the row at the top.
        try session.press("G:\(firstRow)\r")
        try waitForPage()
        for _ in 0..<Self.pagesInRound {
            try session.press(TerminalSession.pageDown)
            topRow += Self.rowsInPage
            try waitForPage()
        }
        return topRow..<topRow + Self.rowsInPage
    }

    func waitUntilSettled(_ rows: Range<Int>, in session: TerminalSession) throws {
        try session.wait("rows \(rows) settle") { screen in
            rows.enumerated().allSatisfy { place, row in
                isSettled(row, onLine: 1 + place * Self.linesInRow, of: screen)
            }
        }
    }

    func isSettled(_ row: Int, onLine y: Int, of screen: Emulator) -> Bool {
        let line = screen.line(y)
        guard line.contains("row \(row).") else { return false }
        guard UnrulySite.isGood(row) else { return line.contains("✗") }
        return line.contains("●") && screen.shows(picture: row, x: Emulator.thumbnailColumn, y: y)
    }
}
