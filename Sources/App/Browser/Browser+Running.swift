import BrowserModel
import Catalog
import Platform
import Support
import Terminal

/// From before the screen opens until the marks are delivered.
extension Browser {
    /// How long a file may keep the screen from opening.
    private static let openingPatience: Seconds = 0.25

    /// Runs until the user quits, and hands the marks to `deliver`. Unless that succeeds, they stay on disk.
    /// Returns what could not be read or kept.
    package func run(deliver: (RowSet, any RowSource) throws -> Void) throws -> [Failure] {
        do {
            try runScreen()
            marksLink.keepNow(model.marksToKeep)
            send(marksLink.takeEvents())
            try deliver(model.marks.rows, model.list.rows)
        } catch {
            _ = marksLink.close(with: model.marksToKeep, werePrinted: false)
            throw error
        }
        var faults = model.list.failures
        if let fault = marksLink.close(with: model.marksToKeep, werePrinted: true) { faults.append(fault) }
        return faults
    }

    private func runScreen() throws {
        defer { stopWork() }
        try waitForLocalList()
        send(.listChanged(listFeed.progress))
        if settings.marksPath != nil {
            // Without a position: the stored one is about to be restored, and must not be written over.
            marksLink.keepNow(MarksToKeep(marks: RowSet(), position: nil, list: model.list))
        }
        if model.list.fatalFailure == nil { try Terminal.run(self, graphics: settings.graphics, wakeUp: wakeUp) }
        if let failure = model.list.fatalFailure { throw failure }
    }

    /// A file that cannot be read should say so without the screen flashing up, and one with a stored position should
    /// open there.
    private func waitForLocalList() throws {
        guard !settings.sources.contains(where: \.maybeSlow) else { return }
        let deadline = Uptime.now + Self.openingPatience
        while !listFeed.progress.hasEnded, Uptime.now < deadline {
            if listFeed.progress.rows.count > 0, settings.marksPath == nil { return }
            wakeUp.wait(until: deadline)
            try listFeed.takeUpdates()
        }
    }
}
