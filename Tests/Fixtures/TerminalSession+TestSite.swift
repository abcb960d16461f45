import Harness
import Platform
import Support

/// Steps that many tests take, in a session that browses a `TestSite`'s list.
extension TerminalSession {
    func waitForPictures(_ numbers: ClosedRange<Int>) throws {
        try wait("rows \(numbers) show their own pictures") { $0.showsOwnPictures(numbers) }
    }

    /// Looks where the preview is on a screen of 120×40.
    func waitForPreview(of number: Int) throws {
        try wait("the preview shows picture \(number)") { $0.shows(picture: number, x: 90, y: 12) }
    }

    func waitUntilAsleep() throws {
        // Long enough for any once-a-second timer to show.
        let quietSpell: Seconds = 2.5
        var switches = 0
        var quietSince = Uptime.now
        try waitUntil("nothing has run for a while") {
            let latest = try ProcessUsage(of: child).contextSwitches
            if latest != switches {
                switches = latest
                quietSince = Uptime.now
            }
            return Uptime.now - quietSince > quietSpell
        }
        guard child.exitStatus == nil else { throw Failure("it is quiet because it has died") }
    }

    @discardableResult
    func quit() throws -> Ending {
        try press("q")
        return try finish()
    }
}
