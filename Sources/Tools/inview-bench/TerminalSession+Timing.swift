import Harness
import Platform
import Support

extension TerminalSession {
    /// A held key repeats thirty times a second.
    static let keyRepeatInterval: Seconds = 0.033
    /// A screen of camera files takes many seconds on the fair line.
    private static let screenPatience: Seconds = 120
    /// It cancels a save, and so without one changes nothing.
    private static let idleKey: String = "x"

    var peakMemory: Double {
        get throws { Double(try ProcessUsage(of: child).peakMemory) }
    }

    /// Returns the time of the press.
    func pressTimed(_ keys: String) throws -> Seconds {
        let pressed = Uptime.now
        try press(keys)
        return pressed
    }

    /// Presses a key again and again, and returns the time of the last press.
    func hold(_ key: String, times: Int, every interval: Seconds = keyRepeatInterval) throws -> Seconds {
        let start = Uptime.now
        var lastPress = start
        for count in 0..<times {
            Poll.wait(until: start + Seconds(count) * interval)
            lastPress = try pressTimed(key)
        }
        return lastPress
    }

    func waitForFirstPage() throws {
        try wait(for: " 1–12 of ")
    }

    /// Waits until so many of the screenful of rows from an index on are filtered. Returns when that was.
    @discardableResult
    func waitForPictures(from first: Int, count: Int = Bench.rowsInView) throws -> Seconds {
        let rows = first..<first + Bench.rowsInView
        return try wait("\(count) of the rows from \(first) are filtered", patience: Self.screenPatience) { screen in
            screen.filteredRows.count(where: rows.contains) >= count
        }
    }

    /// How much inview says that it has received. It gives two or three digits.
    func bytesInStatusLine() throws -> Double {
        // A remark can take the place of the counts, until the next key.
        if look(\.bytesInStatusLine) == nil {
            try press(Self.idleKey)
            try wait("the counts are back") { $0.bytesInStatusLine != nil }
        }
        guard let count = look(\.bytesInStatusLine) else { throw Failure("the status line has no count of bytes") }
        return count
    }
}
