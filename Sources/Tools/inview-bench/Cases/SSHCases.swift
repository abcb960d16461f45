import Harness
import Platform
import Support

/// inview runs on the far side of a real sshd, with its pictures beside it, so that it is the screen that has to cross.
enum SSHCases {
    /// Both times are from the last key.
    private struct Lag {
        let lastKeyShown: Seconds
        let sharpPreview: Seconds
    }

    private static let bitsPerSecond: Double = 5e6
    private static let pressingTime: Seconds = 4
    /// Someone who steps through the rows, and someone who holds the key down.
    private static let keyIntervals: [Seconds] = [0.15, TerminalSession.keyRepeatInterval]
    /// Each takes five seconds or more, so there are few, and the worst counts.
    private static let runs: Int = 2
    /// More than all the keys reach.
    private static let rows: Int = 1000
    /// Longer than inview waits between a rough preview and the sharp one.
    private static let stillness: Seconds = 0.7

    static func keys(in terminal: Personality, named protocolName: String) throws {
        let workspace = try Workspace()
        try workspace.fill("photos", with: .baseline, rows: rows)
        let list = try workspace.write("list.txt", lines: (0..<rows).map { workspace.path("photos/\($0).jpg") })
        let server = try SSHServer(in: workspace)
        defer { withExtendedLifetime(server) {} }
        let line = try FairLine(to: server.port, bitsPerSecond: bitsPerSecond, roundTrip: DistantSite.roundTrip)
        let command = server.command(running: [Workspace.binary, list], through: line.port)
        let session = try TerminalSession(command, in: workspace, printsToScreen: true, personality: terminal)
        try waitForLogin(session, to: server)
        try session.waitForPictures(from: 0)
        try session.waitForFinalPreview(over: line, stillFor: stillness)

        var selectedRow = 0
        for interval in keyIntervals {
            var lags: [Lag] = []
            for _ in 0..<runs {
                let keyCount = Int((pressingTime / interval).rounded())
                selectedRow += keyCount
                let lastKey = try session.hold("j", times: keyCount, every: interval)
                let shown = try session.wait("row \(selectedRow) is selected") { $0.showsSelected(selectedRow) }
                let sharp = try session.waitForFinalPreview(over: line, stillFor: stillness)
                lags.append(Lag(lastKeyShown: shown - lastKey, sharpPreview: sharp - lastKey))
            }
            let name = "over SSH, `j` every \(Format.duration(interval)): until the last key shows, \(protocolName)"
            Report.figure(name, lags.map(\.lastKeyShown).worst, atMost: 0.4, unit: Format.duration)
            Report.figure("the same, until the sharp preview", lags.map(\.sharpPreview).worst, unit: Format.duration)
        }
        try session.press("q")
        try session.finish()
    }

    private static func waitForLogin(_ session: TerminalSession, to server: SSHServer) throws {
        try waitUntil("inview starts on the far side. The screen:\n\(session.text)") {
            if session.child.exitStatus != nil { throw Failure("ssh ended early. sshd says:\n\(server.log)") }
            return session.look { $0.showsSelected(0) }
        }
    }
}
