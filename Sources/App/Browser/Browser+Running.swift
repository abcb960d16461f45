import BrowserModel
import Catalog
import Platform
import Support
import Terminal

/// From before the screen opens until the marks are delivered.
extension Browser {
    /// How much of the marks has reached the user.
    package enum Delivery { case all, withoutLabels }

    /// How long a file may keep the screen from opening.
    private static let openingPatience: Seconds = 0.25
    /// Saved marks are found in a list of fewer rows than these before anyone could see the delay.
    private static let mostRowsToWaitFor: Int = 20_000

    /// Runs until the user quits, and hands the marks to `deliver`. Unless all is delivered, they stay on disk.
    /// What could not be read or kept goes to `report`, however the run ends.
    package func run(deliver: (NumberedRows) throws -> Delivery, report: (Failure) -> Void) throws {
        let ending = Result {
            try runScreen()
            try waitForSavedMarks()
            return try deliver(model.numberedRows)
        }
        send(.caughtUpOffScreen)
        let faults: [Failure]
        switch ending {
        case .success(let delivery): faults = model.list.failures + marksLink.close(werePrinted: delivery == .all)
        case .failure: faults = marksLink.close(werePrinted: false)
        }
        for fault in faults { report(fault) }
        _ = try ending.get()
        commandRunner.waitUntilAllHaveStarted()
    }

    private func runScreen() throws {
        defer { stopWork() }
        let deadline = Uptime.now + Self.openingPatience
        send(try marksLink.takeEvents())
        try waitForLocalList(until: deadline)
        send(.listChanged(listFeed.progress))
        send(.caughtUpOffScreen)
        if opensWithItsMarks { marksLink.waitForDisk() }
        try waitForFirstAnswer(until: deadline)
        if model.list.fatalFailure == nil, !model.isDone {
            try Terminal.run(self, graphics: settings.graphics, wakeUp: wakeUp)
        }
        if let refusal = model.refusal { throw refusal }
        if let failure = model.list.fatalFailure { throw failure }
    }

    private var isLocal: Bool { model.options.listIsSureToEnd }

    /// Otherwise they appear as they are found.
    private var opensWithItsMarks: Bool {
        model.marks.isRestoring && marksLink.isQuickToRead && listFeed.progress.rows.count < Self.mostRowsToWaitFor
    }

    /// A file that cannot be read should say so without the screen flashing up, and one with a stored position should
    /// open there.
    private func waitForLocalList(until deadline: Seconds) throws {
        guard isLocal else { return }
        while !listFeed.progress.hasEnded, Uptime.now < deadline {
            if listFeed.progress.rows.count > 0, !opensWithItsMarks { return }
            wakeUp.wait(until: deadline)
            try listFeed.takeUpdates()
        }
    }

    /// Likewise for a question that makes no sense.
    private func waitForFirstAnswer(until deadline: Seconds) throws {
        while isLocal, model.doubtsQuestion, !model.isDone, Uptime.now < deadline {
            wakeUp.wait(until: deadline)
            if try listFeed.takeUpdates() { send(.listChanged(listFeed.progress)) }
            send(searcher.takeEvents())
        }
    }

    /// However soon the user quits, the saved marks are printed too. Only a file is sure to end, so only that is read on.
    private func waitForSavedMarks() throws {
        send(.caughtUpOffScreen)
        guard model.marks.isRestoring else { return }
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
