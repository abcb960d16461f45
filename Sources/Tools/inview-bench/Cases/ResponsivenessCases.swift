import Demo
import Harness
import Platform
import Support

/// How soon a key press has its effect.
enum ResponsivenessCases {
    /// Moves the selection from the top row to the bottom one, so that each further `j` scrolls.
    private static let keysToBottomRow: String = String(repeating: "j", count: Bench.rowsInView - 1)
    /// The line of the screen with the bottom row's name.
    private static let bottomRowLine: Int = 34
    /// Slow enough for pictures to arrive, so that each key moves a screenful of them.
    private static let pauseBetweenKeys: Seconds = 0.11
    /// After this much silence, the preview has been drawn too.
    private static let stillness: Seconds = 0.5

    static func hangUp() throws {
        let bench = try Bench(photos: .baseline)
        let session = try bench.browse()
        var delays: [Seconds] = []
        for page in 0..<20 {
            let running = try waitForDownloads(on: page, from: bench.server)
            let pressed = try session.pressTimed(TerminalSession.pageDown)
            var hangUps: [Seconds] = []
            try waitUntil("they are hung up on") {
                let visits = bench.server.visits
                hangUps = running.compactMap { visits[$0].hungUp }
                return hangUps.count == running.count
            }
            delays += hangUps.map { $0 - pressed }
        }
        Report.figure(
            "key press to the server seeing the hang-up, worst of 120", delays.worst, atMost: 0.1,
            unit: Report.milliseconds)
    }

    static func redraw() throws {
        for (name, terminal) in Personality.ofEachProtocol {
            let delays = try redrawDelays(in: terminal)
            Report.figure(
                "key press to redraw while loading, 99th percentile, \(name)", delays.percentile(0.99), atMost: 0.016,
                unit: Report.milliseconds)
        }
    }

    /// A settled screen scrolls by one row and settles again, on a terminal too narrow for a preview and on a wide one.
    static func scrollBytes() throws {
        let bench = try Bench(link: .unlimited, photos: .baseline)
        for (name, terminal) in Personality.ofEachProtocol {
            let narrow = try bytesForOneRow(of: bench, in: terminal, columns: 100, rows: 39)
            let wide = try bytesForOneRow(of: bench, in: terminal, columns: 120, rows: 40)
            Report.figure("bytes for a one-row scroll, \(name)", Double(narrow), unit: Report.bytes)
            Report.figure("the same, with a new preview", Double(wide), unit: Report.bytes)
        }
    }

    /// Returns their places in the server's log.
    private static func waitForDownloads(on page: Int, from server: LoopbackServer) throws -> [Int] {
        var running: [Int] = []
        try waitUntil("six downloads are under way") {
            let visits = server.visits
            running = visits.indices.filter { index in
                let visit = visits[index]
                return visit.isOpen && visit.bytesSent > 0 && visit.page == page
            }
            return running.count == 6
        }
        return running
    }

    private static func redrawDelays(in terminal: Personality) throws -> [Seconds] {
        let bench = try Bench(photos: .baseline)
        let session = try bench.browse(as: terminal)
        try session.waitForFirstPage()
        try session.press(keysToBottomRow)
        var delays: [Seconds] = []
        for topRow in 1...200 {
            Poll.wait(until: Uptime.now + pauseBetweenKeys)
            let pressed = try session.pressTimed("j")
            let bottomName = " \(topRow + Bench.rowsInView - 1).jpg"
            let drawn = try session.wait("the new row is drawn") { $0.line(bottomRowLine).contains(bottomName) }
            delays.append(drawn - pressed)
        }
        return delays
    }

    private static func bytesForOneRow(of bench: Bench, in terminal: Personality, columns: Int, rows: Int) throws -> Int
    {
        let session = try TerminalSession(
            [Workspace.binary, bench.list], in: bench.workspace, columns: columns, rows: rows, personality: terminal)
        func bytesOnceSettled(topRow: Int) throws -> Int {
            try session.waitForPictures(from: topRow)
            try waitUntil("the screen is still") { Uptime.now - session.lastOutput > stillness }
            return session.look { $0.byteCount }
        }
        try session.waitForFirstPage()
        try session.press(keysToBottomRow)
        let before = try bytesOnceSettled(topRow: 0)
        try session.press("j")
        return try bytesOnceSettled(topRow: 1) - before
    }
}
