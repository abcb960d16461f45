import Catalog
import Formats
import Platform
import Support

/// Keeps a list's marks on disk as they change, and brings back earlier ones. It works on a thread of its own.
///
/// Guarded by `thread`, which runs one job at a time; `latest` is how snapshots get there.
package final class MarkKeeper: @unchecked Sendable {
    package struct Snapshot: Sendable {
        let marks: RowSet
        let position: Int?
        let table: RowTable
        let isWhole: Bool

        package init(marks: RowSet, position: Int?, table: RowTable, isWhole: Bool) {
            (self.marks, self.position, self.table, self.isWhole) = (marks, position, table, isWhole)
        }
    }

    package enum News: Sendable {
        /// So many marks of an earlier run were never printed.
        case offer(count: Int)
        case restored(RowSet, position: Int?)
        case notice(String)
    }

    private let sources: [Source]
    private let isUsersFile: Bool
    private let thread: WorkerThreads = WorkerThreads(name: "marks", limit: 1)
    private let news: Mailbox<News>
    private let latest: Locked<Snapshot?> = Locked(nil)
    private var file: MarksFile?
    private var leftovers: Leftovers?
    private var offered: [(file: MarksFile, contents: MarksFile.Contents)] = []
    /// In the file, and not yet found in the list.
    private var unplaced: MarksFile.Contents = MarksFile.Contents()
    private var needsPlacing: Bool = true
    /// Found in the list, and not yet in a snapshot.
    private var announced: RowSet = RowSet()
    private var current: Snapshot = Snapshot(marks: RowSet(), position: nil, table: RowTable(), isWhole: false)
    private var written: (marks: RowSet, position: Int?) = (RowSet(), nil)
    private var failure: Failure?

    /// Without a path, marks are kept only until they have been printed.
    package init(path: String?, sources: [Source], wakeUp: WakeUp) throws {
        (self.sources, isUsersFile, news) = (sources, path != nil, Mailbox(waking: wakeUp))
        guard let path else { return }
        do {
            file = try MarksFile(path: path)
            unplaced = try file?.read() ?? unplaced
        } catch {
            throw Failure(error).about(path)
        }
    }

    package func takeNews() -> [News] { news.takeAll() }

    /// Returns at once. Snapshots that come faster than the disk are merged.
    package func keep(_ snapshot: Snapshot) {
        let isFirst = latest.withLock { latest in
            defer { latest = snapshot }
            return latest == nil
        }
        if isFirst { thread.run { self.catchUp() } }
    }

    package func answerOffer(restoring: Bool) {
        thread.run { [self] in
            attempt {
                for (old, contents) in offered {
                    if restoring {
                        try append(contents.marks.map { ("+", $0) })
                        unplaced = MarksFile.Contents(
                            marks: unplaced.marks.union(contents.marks), position: contents.position)
                    }
                    old.delete()
                }
            }
            (offered, needsPlacing) = ([], true)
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
            // Tidying is a nicety: the file is right without it.
            if isUsersFile { try? file?.tidy(liveCount: current.marks.count + unplaced.marks.count) }
            if !isUsersFile, werePrinted || current.marks.isEmpty { forgetOwnMarks() }
            if werePrinted, !current.isWhole, !unplaced.marks.isEmpty {
                failure = Failure(
                    "\(Format.count(unplaced.marks.count, "mark")) not printed, but kept: the list was still being read"
                )
            }
        }
        waitForDisk()
        return failure
    }

    private func forgetOwnMarks() {
        failure = nil
        if unplaced.marks.isEmpty, announced.isEmpty {
            file?.delete()
        } else {
            try? append(written.marks.map { ("-", Mark($0, in: current.table)) })
        }
    }

    private func catchUp() {
        if let snapshot = latest.withLock({ $0.take() }) {
            needsPlacing =
                needsPlacing || snapshot.table.count != current.table.count || snapshot.isWhole != current.isWhole
            current = snapshot
            announced = RowSet(announced.lazy.filter { !snapshot.marks[$0] })
        }
        guard current.table.count > 0 else { return }
        if !isUsersFile, leftovers == nil { lookForLeftovers() }
        attempt {
            if needsPlacing { try placeEarlierMarks() }
            try writeChanges()
        }
    }

    private func lookForLeftovers() {
        leftovers = Leftovers(for: sources, firstRow: Mark(0, in: current.table))
        offered = leftovers?.find() ?? []
        if !offered.isEmpty { news.send(.offer(count: Set(offered.flatMap(\.contents.marks)).count)) }
    }

    private func placeEarlierMarks() throws {
        needsPlacing = false
        let (table, isWhole) = (current.table, current.isWhole)
        let places = Mark.place(unplaced.marks, in: table, isWhole: isWhole)
        let position = unplaced.position.flatMap { Mark.place([$0], in: table, isWhole: isWhole)[$0] }
        let moved = places.filter { Mark($1, in: table) != $0 }
        unplaced.marks.subtract(places.keys)
        for row in places.values { announced[row] = true }
        if position != nil || isWhole { unplaced.position = nil }
        if !places.isEmpty || position != nil { news.send(.restored(RowSet(places.values), position: position)) }
        if isWhole, !moved.isEmpty || !unplaced.marks.isEmpty {
            let lost =
                unplaced.marks.isEmpty ? "" : "; \(Format.count(unplaced.marks.count)) not in it any more, but kept"
            news.send(
                .notice("the list has changed: \(Format.count(moved.count, "mark")) moved with their pictures\(lost)"))
        }
        // One mark's new line can be another's old one, which must then stay.
        let added = Set(moved.values.map { Mark($0, in: table) })
        try append(added.map { ("+", $0) } + moved.keys.filter { !added.contains($0) }.map { ("-", $0) })
    }

    private func writeChanges() throws {
        let (marks, table) = (current.marks, current.table)
        let changes = marks.differences(from: written.marks)
        if !changes.isEmpty { try append(changes.lazy.map { (marks[$0] ? "+" : "-", Mark($0, in: table)) }) }
        written.marks = marks
        guard let position = current.position, position != written.position, file != nil, unplaced.position == nil
        else { return }
        try append([("@", Mark(position, in: table))])
        written.position = position
    }

    private func append(_ changes: some Sequence<(sign: String, mark: Mark)>) throws {
        guard changes.contains(where: { _ in true }) else { return }
        file = try file ?? leftovers?.makeFile()
        try file?.append(changes)
    }

    /// What could not be written is tried again with the next change.
    private func attempt(_ work: () throws -> Void) {
        do {
            try work()
            failure = nil
        } catch {
            let latest = Failure(error).about("the marks cannot be kept on disk")
            if failure == nil { news.send(.notice(latest.description)) }
            failure = latest
        }
    }
}
