import Harness
import Platform
import Support

extension TerminalSession {
    /// A held key repeats thirty times a second.
    private static let keyRepeatInterval: Seconds = 0.033
    /// A screen of camera files takes many seconds on the standard link.
    private static let screenPatience: Seconds = 120

    var peakMemory: Double {
        get throws { Double(try ProcessUsage(of: child).peakMemory) }
    }

    /// Returns the time of the press.
    func pressTimed(_ keys: String) throws -> Seconds {
        let pressed = Uptime.now
        try press(keys)
        return pressed
    }

    /// Presses a key as if it were held, and returns the time of the last press.
    func hold(_ key: String, times: Int) throws -> Seconds {
        let start = Uptime.now
        var lastPress = start
        for count in 0..<times {
            Poll.wait(until: start + Seconds(count) * Self.keyRepeatInterval)
            lastPress = try pressTimed(key)
        }
        return lastPress
    }

    func waitForFirstPage() throws {
        try wait(for: " 1–12 of ")
    }

    /// Waits until the rows from an index on are in view and so many of them are filtered. Returns when that was.
    @discardableResult
    func waitForPictures(from first: Int, count: Int = Bench.rowsInView) throws -> Seconds {
        try wait("the screen is finished", patience: Self.screenPatience) { screen in
            guard screen.line(0).contains(" \(Format.count(first + 1))–") else { return false }
            let glyphsInLegend = 1
            return screen.count(of: "●") >= count + glyphsInLegend
        }
    }
}
