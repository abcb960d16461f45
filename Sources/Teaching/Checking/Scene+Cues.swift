import Foundation
import SlowServer

/// The moments that the script picks, or the learner.
extension Scene {
    /// Far enough in to see, and with most of the photo still to save.
    private nonisolated static let partWay: Double = 0.4

    /// Cancels when a download is part of the way through.
    public func cancelPartWay(_ words: String, by cancel: () -> Void) async throws {
        try await self.cancel(words, when: Self.isPartWay, by: cancel)
    }

    /// The server stands still from that moment until `cancel` has returned, so the script is never late.
    public func cancel(
        _ words: String, lane: String? = nil, when isTime: @escaping @Sendable (SlowLine.Status) -> Bool,
        by cancel: () async -> Void
    ) async throws {
        if stage.setup.cue != .key { server.line.pause(while: isTime) }
        let came = await cue(words, lane: lane) { server.line.isPaused }
        try stage.require(came, or: "It never asked the server for anything. Is it stuck in a loop or a wait?")
        await cancel()
        server.line.carryOn()
    }

    /// Waits for the script's moment or the learner's key, whichever counts, and marks it. False if neither came.
    @discardableResult
    public func cue(_ words: String, lane: String? = nil, when isTime: () -> Bool) async -> Bool {
        let came = await waitForCue(words, isTime)
        notes.markCancel(in: lane)
        notes.log(words)
        return came
    }

    /// Waits for a key, if there is a learner to press one. However long that takes, the timeline moves on a little.
    public func step(_ words: String) async {
        await pass(beats: 0.3)
        if stage.setup.cue == .script { return }
        await notes.withTimeStopped { await waitForKey(.step(words)) }
    }

    /// Afterwards the photo's result is on its way to the main thread, and no cancel can stop it.
    public func holdTheMainThreadUntilTheArrival(of name: String) async throws {
        server.line.pause()
        try await expect("It never asked the server for \(name).") { state(of: name) != nil }
        server.line.carryOn()
        notes.lane("main thread", .blocked)
        while state(of: name) == .sending { holdThread(for: beat / 10) }
        // For the completionBlock to run.
        holdThread(for: 2 * beat)
        notes.lane("main thread", .nothing)
    }

    private nonisolated static func isPartWay(_ status: SlowLine.Status) -> Bool {
        status.visits.contains { $0.fraction >= partWay }
    }

    /// A function of its own, since Swift refuses `Thread.sleep` in an async one.
    private func holdThread(for seconds: TimeInterval) {
        Thread.sleep(forTimeInterval: seconds)
    }

    private func waitForCue(_ words: String, _ isTime: () -> Bool) async -> Bool {
        switch stage.setup.cue {
        case .script:
            return await wait(until: isTime)
        case .scriptOrKey:
            notes.write(.prompt(.cancel(words)))
            defer { notes.write(.prompt(nil)) }
            return await wait { takeKey() || isTime() }
        case .key:
            await waitForKey(.cancel(words))
            return true
        }
    }

    private func waitForKey(_ prompt: Prompt) async {
        notes.write(.prompt(prompt))
        while !takeKey() { await lookAgainSoon() }
        notes.write(.prompt(nil))
    }

    private func takeKey() -> Bool {
        stage.keys.change { count in
            guard count > 0 else { return false }
            count -= 1
            return true
        }
    }
}
