import Harness
import Platform
import Support

extension TerminalSession {
    /// Looking at every cell takes a while, and the machine is shared with the program under test.
    private static let glanceInterval: Seconds = 0.01

    /// Watches the preview until it and the line have been still for so long, and returns when it last changed.
    ///
    /// Nothing on the screen tells a rough picture from the sharp one, except that the sharp one stays.
    @discardableResult
    func waitForFinalPreview(over line: FairLine, stillFor stillness: Seconds) throws -> Seconds {
        let earliest = Uptime.now + stillness
        var pane = look(\.previewPane)
        var lastChange = lastOutput
        try waitUntil("the preview is still. The screen:\n\(text)") {
            Poll.wait(until: Uptime.now + Self.glanceInterval)
            let latestPane = look(\.previewPane)
            if latestPane != pane {
                pane = latestPane
                lastChange = lastOutput
            }
            return Uptime.now >= max(earliest, lastChange + stillness) && line.isQuiet(for: stillness)
        }
        return lastChange
    }
}
