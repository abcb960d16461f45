import Catalog
import Formats
import Platform
import Support

/// Makes a file follow the log of marks, and brings back earlier ones. It works on a thread of its own.
///
/// Guarded by `thread`, which runs one job at a time and alone touches `journal`; `inbox` is how the log gets there.
package final class MarkKeeper: @unchecked Sendable {
    package enum News: Equatable, Sendable {
        /// So many marks of an earlier run were never printed.
        case offer(count: Int)
        /// It comes before any of the marks.
        case view(SavedView)
        /// They count as marked until they have come back through the log, whatever comes before them there.
        case restored(MarkSet, position: RowIndex?)
        case restorationEnded(notice: String?)
        /// Writing has begun to fail, or with nil, works again.
        case writing(failure: Failure?)
        /// The file is damaged. It is left alone, and no marks are kept.
        case refused(Failure)
    }

    private struct Inbox {
        var updates: [MarksUpdate] = []
        /// The marks have been printed, and their file is about to go.
        var isForgetting: Bool = false
        /// When to give up on the details that lines lack.
        var deadline: Seconds = .infinity

        /// Something has come that may make a long write pointless.
        var overtakesWriting: Bool { isForgetting || updates.contains(where: \.isLarge) }
    }

    /// How long quitting may wait for details.
    private static let closingPatience: Seconds = 0.6

    /// Whether the file is so small that waiting for its marks delays nothing.
    package let isQuickToRead: Bool
    private let thread: WorkerThreads = WorkerThreads(name: "marks", limit: 1, isUrgent: true)
    private let wakeUp: WakeUp
    private let news: Mailbox<News>
    private let inbox: Locked<Inbox> = Locked(Inbox())
    private let looksForRows: Locked<Bool> = Locked(false)
    private let journal: MarkJournal
    private let forgetsPrintedMarks: Bool

    /// Without a path, marks are kept only until they have been printed.
    package convenience init(path: String?, sources: [Source], wakeUp: WakeUp) throws {
        if let path {
            try self.init(home: .usersFile(path: path), wakeUp: wakeUp)
        } else {
            let folder = System.userFolder("XDG_STATE_HOME", orInHome: ".local/state")
            try self.init(home: .stateFolder(folder, sources: sources), wakeUp: wakeUp)
        }
    }

    init(home: MarkJournal.Home, wakeUp: WakeUp) throws {
        self.wakeUp = wakeUp
        news = Mailbox(waking: wakeUp)
        journal = try MarkJournal(home: home, tell: news.send)
        isQuickToRead = journal.isQuickToRead
        switch home {
        case .usersFile: forgetsPrintedMarks = false
        case .stateFolder: forgetsPrintedMarks = true
        }
        if isQuickToRead {
            try journal.read()
        } else {
            thread.run { self.read() }
        }
    }

    /// Whether the list has to be read on for the sake of saved marks. The wake-up rings when it changes.
    package var isLookingForRows: Bool { looksForRows.current }

    package func takeNews() -> [News] { news.takeAll() }

    /// Returns at once. Updates that come faster than the disk are written together.
    package func keep(_ update: MarksUpdate) {
        let isFirst = inbox.withLock { inbox in
            inbox.updates.append(update)
            return inbox.updates.count == 1
        }
        if isFirst { thread.run { self.catchUp() } }
    }

    /// For after a failure, when there may be room again.
    package func tryAgain() {
        thread.run { self.catchUp() }
    }

    package func answerOffer(restoring: Bool) {
        thread.run { [self] in
            journal.answerOffer(restoring: restoring)
            catchUp()
        }
    }

    package func waitForDisk() {
        thread.waitUntilIdle()
    }

    /// Returns why the marks are not on disk, or why some were not printed.
    package func close(werePrinted: Bool) -> [Failure] {
        let areForgotten = werePrinted && forgetsPrintedMarks
        inbox.withLock { inbox in
            inbox.deadline = Uptime.now + (areForgotten ? 0 : Self.closingPatience)
            inbox.isForgetting = areForgotten
        }
        let faults = Locked<[Failure]>([])
        thread.run { [self] in
            let found = journal.close(werePrinted: werePrinted)
            faults.withLock { $0 = found }
        }
        waitForDisk()
        return faults.current
    }

    private func read() {
        do {
            try journal.read()
        } catch {
            news.send(.refused(Failure(error)))
        }
    }

    private func catchUp() {
        for update in takeUpdates() { journal.follow(update) }
        journal.catchUp { [inbox] in
            if inbox.withLock({ $0.overtakesWriting }) { throw CancellationError() }
        }
        let isLooking = journal.isLookingForRows
        if looksForRows.withLock({ exchange(&$0, with: isLooking) }) != isLooking { wakeUp.ring() }
        while hasTimeToSpare {
            let needsMore = journal.fillInDetails()
            if !needsMore { break }
        }
    }

    private var hasTimeToSpare: Bool {
        inbox.withLock { $0.updates.isEmpty && Uptime.now < $0.deadline }
    }

    private func takeUpdates() -> [MarksUpdate] {
        inbox.withLock { inbox in
            let updates = inbox.updates
            inbox.updates = []
            return updates
        }
    }
}

extension MarksUpdate {
    fileprivate var isLarge: Bool {
        changes.contains { change in
            guard case .edited(let edit) = change else { return false }
            return edit.rowCount > MarksFile.mostLinesToAppend
        }
    }
}
