import Platform
import Support

/// Generous, for a busy machine. `INVIEW_TEST_PATIENCE` shortens it while a test is being written.
package let usualPatience: Seconds = System.variable("INVIEW_TEST_PATIENCE").flatMap(Seconds.init) ?? 60

/// Short beside anything that a test waits for, yet it leaves the processor to the program under test.
private let pollingInterval: Seconds = 0.001

private let endingSignals: Locked<Signals?> = Locked(nil)

/// From now on Ctrl-C and its like make a wait throw `Interruption`, so that programs and folders go as it unwinds.
package func interruptWaitsOnSignals() throws {
    let signals = try Signals(Signals.ending)
    endingSignals.withLock { $0 = signals }
}

/// Returns as soon as the condition holds. The patience is only there so that a broken test ends.
package func waitUntil(
    _ what: @autoclosure () -> String, patience: Seconds = usualPatience, _ condition: () throws -> Bool
) throws {
    let deadline = Uptime.now + patience
    while try !condition() {
        if let signal = endingSignals.current?.takeAll().first { throw Interruption(signal: signal) }
        guard Uptime.now < deadline else { throw Failure("gave up waiting until \(what())") }
        Poll.wait(until: Uptime.now + pollingInterval)
    }
}
