import Catalog
import Formats
import Platform
import Support

/// Keeps a list's marks on disk as they change, and brings back earlier ones. It works on a thread of its own.
///
/// Guarded by `thread`, which runs one job at a time and alone touches `journal`; `latest` is how snapshots get there.
package final class MarkKeeper: @unchecked Sendable {
    package struct Snapshot: Sendable {
        let marks: RowSet
        let position: RowIndex?
        let table: any RowSource
        let isWhole: Bool

        package init(marks: RowSet, position: RowIndex?, table: any RowSource, isWhole: Bool) {
            self.marks = marks
            self.position = position
            self.table = table
            self.isWhole = isWhole
        }
    }

    package enum News: Equatable, Sendable {
        /// So many marks of an earlier run were never printed.
        case offer(count: Int)
        case restored(RowSet, position: RowIndex?)
        case notice(String)
    }

    private let thread: WorkerThreads = WorkerThreads(name: "marks", limit: 1)
    private let news: Mailbox<News>
    private let latest: Locked<Snapshot?> = Locked(nil)
    private let journal: MarkJournal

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
        news = Mailbox(waking: wakeUp)
        journal = try MarkJournal(home: home, news: news)
    }

    package func takeNews() -> [News] { news.takeAll() }

    /// Returns at once. Snapshots that come faster than the disk are merged.
    package func keep(_ snapshot: Snapshot) {
        let wasOneWaiting = latest.withLock { latest in
            let wasOneWaiting = latest != nil
            latest = snapshot
            return wasOneWaiting
        }
        if !wasOneWaiting { thread.run { self.catchUp() } }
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
    package func close(werePrinted: Bool) -> Failure? {
        thread.run { [self] in
            catchUp()
            journal.close(werePrinted: werePrinted)
        }
        waitForDisk()
        return journal.failure
    }

    private func catchUp() {
        let snapshot = latest.withLock { $0.take() }
        if let snapshot { journal.accept(snapshot) }
        journal.catchUp()
    }
}
