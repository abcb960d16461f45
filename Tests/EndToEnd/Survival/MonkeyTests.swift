import Harness
import Platform
import Support
import Testing

@testable import Fixtures

struct MonkeyTests {
    /// `make soak` asks for a million.
    static let rowEntries = System.variable("INVIEW_SOAK_ROWS").flatMap { Int($0) } ?? 1200

    @Test(
        arguments: [Personality.plain, Personality(name: "kitty(0.26.5)"), Personality(hasSixel: true)].enumerated().map
        { ($0, $1) })
    func afterAbuseEveryRowSettlesAndNothingHasLeaked(seed: Int, terminal: Personality) throws {
        let site = try Monkey.site()
        try site.workspace.write("bin/xdg-open", "#!/bin/sh".utf8, mode: 0o755)
        let session = try site.browse(
            site.list(50_000), "--timeout", "1.5", "--settle", seed == 1 ? "50" : "0", as: terminal)
        try session.wait(for: "of 50,000 ")
        var (monkey, entries) = (Monkey(session, seed: seed), 0)
        while entries * 3 < Self.rowEntries {
            try monkey.play(steps: 300)
            try monkey.tidyUp()
            // Only these are counted, since each is seen to happen.
            let (first, pages) = (12 * monkey.random.below(3000) + 1, min(1000, Self.rowEntries / 100))
            try session.press("G:\(first)\r")
            for page in 0...pages {
                if page > 0 { try session.press(TerminalSession.pageDown) }
                try session.wait("page \(page) is drawn") {
                    $0.line(0).contains(" \(Format.count(first + 12 * page))–")
                }
            }
            entries += 12 * pages
            let rows = first + 12 * pages..<first + 12 * (pages + 1)
            try session.wait("rows \(rows) settle") { screen in
                rows.allSatisfy { row in
                    let line = screen.line(1 + 3 * (row - rows.lowerBound))
                    return line.contains("row \(row).")
                        && (Monkey.isGood(row)
                            ? line.contains("●") && screen.shows(picture: row, x: 3, y: 1 + 3 * (row - rows.lowerBound))
                            : line.contains("✗"))
                }
            }
            try waitUntil("no transfer is open: \(site.open)") { site.open.isEmpty }
            let usage = try ProcessUsage(of: session.child)
            #expect(usage.peakMemory < 250_000_000 && usage.threads < 24 && usage.descriptors < 64, "\(usage)")
        }
        print("\(Format.count(entries)) row entries: \(try ProcessUsage(of: session.child))")
        #expect(try session.quit().status == 0 && session.isRestored)
    }
}
