import Catalog
import Formats
import Platform
import Support

/// What the keeper's thread knows: which marks are in the file, and which of those have been found in the list.
final class MarkJournal {
    enum Home {
        /// The file that the user named. It outlives the run.
        case usersFile(path: String)
        /// A file of our own, made with the first mark and deleted once the marks have been printed.
        case stateFolder(String?, sources: [Source])
    }

    private(set) var failure: Failure?
    private let home: Home
    private let news: Mailbox<MarkKeeper.News>
    private var file: MarksFile?
    private var leftovers: Leftovers?
    private var offered: [Leftover] = []
    private var current: MarkKeeper.Snapshot?
    /// In the file, and not yet found in the list.
    private var unplaced: SavedMarks = SavedMarks()
    private var needsPlacing: Bool = true
    /// Found in the list, and not yet in a snapshot.
    private var announced: RowSet = RowSet()
    private var writtenMarks: RowSet = RowSet()
    private var writtenPosition: RowIndex?

    init(home: Home, news: Mailbox<MarkKeeper.News>) throws {
        self.home = home
        self.news = news
        guard case .usersFile(let path) = home else { return }
        do {
            let usersFile = try MarksFile(path: path)
            unplaced = try usersFile.read()
            file = usersFile
        } catch {
            throw Failure(error).about(path)
        }
    }

    func accept(_ snapshot: MarkKeeper.Snapshot) {
        let hasListChanged = snapshot.table.count != current?.table.count || snapshot.isWhole != current?.isWhole
        if hasListChanged { needsPlacing = true }
        current = snapshot
        announced = announced.subtracting(snapshot.marks)
    }

    /// Brings the file up to date with the latest snapshot.
    func catchUp() {
        guard let current, current.table.count > 0 else { return }
        attempt {
            if leftovers == nil { try offerLeftovers(of: current.table) }
            if needsPlacing { try placeEarlierMarks(in: current) }
            try writeMarks(of: current)
            try writePosition(of: current)
        }
    }

    func answerOffer(restoring: Bool) {
        attempt {
            for leftover in offered {
                if restoring { try adopt(leftover.saved) }
                leftover.file.delete()
            }
        }
        offered = []
        needsPlacing = true
    }

    func close(werePrinted: Bool) {
        let markCount = current?.marks.count ?? 0
        switch home {
        case .usersFile:
            // Tidying is a nicety: the file is right without it.
            try? file?.tidy(liveCount: markCount + unplaced.marks.count)
        case .stateFolder:
            if werePrinted || markCount == 0 { forgetOwnMarks() }
        }
        let isWhole = current?.isWhole ?? false
        if werePrinted, !isWhole, !unplaced.marks.isEmpty {
            let marks = Format.count(unplaced.marks.count, "mark")
            failure = Failure("\(marks) not printed, but kept: the list was still being read")
        }
    }

    // MARK: Marks of earlier runs

    private func offerLeftovers(of table: any RowSource) throws {
        guard case .stateFolder(let folder, let sources) = home else { return }
        let leftovers = Leftovers(in: folder, for: sources, firstRow: try Mark(0, in: table))
        self.leftovers = leftovers
        offered = leftovers.collect()
        let marks = Set(offered.flatMap(\.saved.marks))
        if !marks.isEmpty { news.send(.offer(count: marks.count)) }
    }

    private func adopt(_ saved: SavedMarks) throws {
        try fileToWrite()?.append(saved.marks) { MarkChange(.marked, $0) }
        unplaced.marks.formUnion(saved.marks)
        unplaced.position = saved.position
    }

    private func placeEarlierMarks(in snapshot: MarkKeeper.Snapshot) throws {
        let restoration = try Restoration(of: unplaced, in: snapshot.table, isWhole: snapshot.isWhole)
        needsPlacing = false
        unplaced = restoration.unplaced
        announced = announced.union(restoration.rows)
        for item in restoration.news { news.send(item) }
        if !restoration.corrections.isEmpty {
            try fileToWrite()?.append(restoration.corrections) { $0 }
        }
    }

    // MARK: Marks of this run

    private func writeMarks(of snapshot: MarkKeeper.Snapshot) throws {
        let changedRows = snapshot.marks.symmetricDifference(writtenMarks)
        guard !changedRows.isEmpty else { return }
        try fileToWrite()?.append(changedRows) { row in
            MarkChange(snapshot.marks.contains(row) ? .marked : .unmarked, try Mark(row, in: snapshot.table))
        }
        writtenMarks = snapshot.marks
    }

    private func writePosition(of snapshot: MarkKeeper.Snapshot) throws {
        // A position alone is not worth making a file for, and must not replace one that is still to be restored.
        guard let file, unplaced.position == nil else { return }
        guard let position = snapshot.position, position != writtenPosition else { return }
        try file.append([position]) { MarkChange(.position, try Mark($0, in: snapshot.table)) }
        writtenPosition = position
    }

    /// Marks that were restored and never seen stay in the file.
    private func forgetOwnMarks() {
        failure = nil
        if unplaced.marks.isEmpty, announced.isEmpty {
            file?.delete()
        } else if let current, !writtenMarks.isEmpty {
            try? file?.append(writtenMarks) { MarkChange(.unmarked, try Mark($0, in: current.table)) }
        }
    }

    private func fileToWrite() throws -> MarksFile? {
        if file == nil { file = try leftovers?.makeFile() }
        return file
    }

    /// What could not be written is tried again with the next change. The user is told once.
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
