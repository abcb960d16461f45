import BrowserModel
import Catalog
import Platform
import Support
import Terminal

/// From before the screen opens until the marks are delivered.
extension Browser {
    /// How long a file may keep the screen from opening.
    private static let openingPatience: Seconds = 0.25
    /// Saved marks are found in a list of fewer rows than these before anyone could see the delay.
    private static let mostRowsToWaitFor: Int = 20_000

    /// Runs until the user quits, and hands the marks to `deliver`. Unless that succeeds, they stay on disk.
    /// What could not be read or kept goes to `report`, however the run ends.
    package func run(deliver: (RowSet, any RowSource) throws -> Void, report: (Failure) -> Void) throws {
        let ending = Result {
            try runScreen()
            try waitForSavedMarks()
            try deliver(model.marks.rows, model.list.rows)
        }
        send(.caughtUpOffScreen)
        let faults: [Failure]
        switch ending {
        case .success: faults = model.list.failures + marksLink.close(werePrinted: true)
        case .failure: faults = marksLink.close(werePrinted: false)
        }
        for fault in faults { report(fault) }
        try ending.get()
    }

    private func runScreen() throws {
        defer { stopWork() }
        try waitForLocalList()
        send(.listChanged(listFeed.progress))
        send(.caughtUpOffScreen)
        if opensWithItsMarks { marksLink.waitForDisk() }
        if model.list.fatalFailure == nil { try Terminal.run(self, graphics: settings.graphics, wakeUp: wakeUp) }
        if let failure = model.list.fatalFailure { throw failure }
    }

    private var isLocal: Bool { !settings.sources.contains(where: \.maybeSlow) }

    /// Otherwise they appear as they are found.
    private var opensWithItsMarks: Bool {
        marksLink.isRestoring && marksLink.isQuickToRead && listFeed.progress.rows.count < Self.mostRowsToWaitFor
    }

    /// A file that cannot be read should say so without the screen flashing up, and one with a stored position should
    /// open there.
    private func waitForLocalList() throws {
        guard isLocal else { return }
        let deadline = Uptime.now + Self.openingPatience
        while !listFeed.progress.hasEnded, Uptime.now < deadline {
            if listFeed.progress.rows.count > 0, !opensWithItsMarks { return }
            wakeUp.wait(until: deadline)
            try listFeed.takeUpdates()
        }
    }

    /// However soon the user quits, the saved marks are printed too. Only a file is sure to end, so only that is read on.
    private func waitForSavedMarks() throws {
        send(.caughtUpOffScreen)
        guard marksLink.isRestoring else { return }
        if isLocal { listFeed.want(rowCount: .max) }
        while isLocal, !model.list.hasEnded {
            if try listFeed.takeUpdates() {
                send([.listChanged(listFeed.progress), .caughtUpOffScreen])
            } else {
                wakeUp.wait()
            }
        }
        marksLink.waitForDisk()
        send(try marksLink.takeEvents())
    }
}
