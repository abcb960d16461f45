import Catalog
import Support

/// Follows the log, finds the saved marks in the list, and says what the file should hold. It touches no file.
struct MarkLedger {
    /// Counting the rows above a mark may take this many times as long as writing its line, before the line goes first.
    private static let rowsWorthCountingForAMark: Int = 4

    private(set) var saved: SavedMarks = SavedMarks()
    private(set) var census: Census = Census()
    private(set) var restoration: Restoration = Restoration(of: [])
    private(set) var isRestoring: Bool = false
    /// What the log comes to.
    private(set) var onScreen: MarkSet = MarkSet()
    /// The rows that the screen has been told of, and those of them that have not come back through the log yet.
    private var announced: RowSet = RowSet()
    private var onTheirWay: MarkSet = MarkSet()
    private var position: FileContents.Position = .nowhere
    /// Nil until the screen has told of one.
    private var view: SavedView?
    private var positionToFind: Mark?

    var marked: MarkSet { onScreen.union(onTheirWay) }

    /// Whether a saved mark or the position has yet to find its row.
    var isLookingForRows: Bool { isRestoring && (!restoration.notFound.isEmpty || positionToFind != nil) }

    mutating func beginRestoring(_ saved: SavedMarks) {
        self.saved = saved
        restoration = Restoration(of: saved.marks)
        isRestoring = true
        census.makeRoom(for: saved.marks.count)
        positionToFind = saved.position
        if position == .nowhere, saved.position != nil { position = .asSaved }
    }

    mutating func stopRestoring() {
        isRestoring = false
    }

    mutating func follow(_ update: MarksUpdate) {
        for change in update.changes {
            onScreen.apply(change)
            if case .restored(let arrived) = change {
                onTheirWay = onTheirWay.keeping(onTheirWay.rows.subtracting(arrived.rows))
            }
        }
        if let row = update.position { position = .row(row) }
        if let latest = update.view { view = latest }
    }

    /// For marks that have been printed. Those that were never on screen stay.
    mutating func forgetWhatIsOnScreen() {
        onScreen = MarkSet()
    }

    // MARK: Marks of earlier runs

    /// Looks in all the rows there are so far, and tells of marks as it finds them.
    mutating func restore(in table: any RowSource, reading: ListReading, tell: (MarkKeeper.News) -> Void) throws {
        guard isRestoring else { return }
        if let row = try findUnmovedPosition(in: table) { tell(.restored(MarkSet(), position: row)) }
        if table.isReadOnDemand { try restoration.findUnmoved(lookingUpIn: table) }
        restoration.findUnmoved(in: census)
        announceFinds(tell)
        // The marks that are left may be those of a later shard.
        let mayCount = !table.isReadOnDemand || reading != .underWay
        while mayCount, needsMoreRows(reading: reading), census.count < table.count {
            try census.takeStep(in: table)
            restoration.findUnmoved(in: census)
            announceFinds(tell)
        }
        restoration.findMoved(in: census)
        if reading == .whole { findTheRest(tell) }
        announceFinds(tell)
        guard reading != .underWay else { return }
        isRestoring = false
        tell(.restorationEnded(notice: restoration.notice(isWhole: reading == .whole)))
    }

    private mutating func findTheRest(_ tell: (MarkKeeper.News) -> Void) {
        restoration.tellTwinsApart(in: census)
        restoration.findTheRest(in: census, marked: marked.rows)
        if let row = findMovedPosition() { tell(.restored(MarkSet(), position: row)) }
    }

    private func needsMoreRows(reading: ListReading) -> Bool {
        !restoration.notFound.isEmpty || (positionToFind != nil && reading == .whole)
    }

    private mutating func announceFinds(_ tell: (MarkKeeper.News) -> Void) {
        let fresh = restoration.found.keeping(restoration.found.rows.subtracting(announced))
        guard !fresh.rows.isEmpty else { return }
        announced = announced.union(fresh.rows)
        onTheirWay = onTheirWay.union(fresh)
        tell(.restored(fresh, position: nil))
    }

    private mutating func findUnmovedPosition(in table: any RowSource) throws -> RowIndex? {
        guard let mark = positionToFind, mark.index < table.count else { return nil }
        guard try RowTexts.with(mark.index, in: table, Fingerprint.init) == mark.fingerprint else { return nil }
        positionToFind = nil
        return mark.index
    }

    private func findMovedPosition() -> RowIndex? {
        guard let mark = positionToFind else { return nil }
        return Pairing(RowSet([0]), of: [mark], in: census, avoiding: RowSet()).pairs.first?.row
    }

    // MARK: What the file should hold

    /// A mark far down a long list is written without its details at first, so that it is safe at once.
    mutating func contents(for table: any RowSource, checkpoint: Checkpoint) throws -> FileContents {
        let marked = marked
        let savedLines = restoration.lines(for: marked, in: census)
        let others = marked.rows.subtracting(savedLines.rows)
        try countRowsIfQuick(downTo: others, in: table, checkpoint: checkpoint)

        var contents = FileContents()
        contents.savedLines = savedLines.numbers
        contents.withDetails = marked.keeping(others.intersection(RowSet(all: census.count)))
        contents.withoutDetails = marked.keeping(others.subtracting(contents.withDetails.rows))
        contents.view = view ?? saved.view
        contents.position = position
        contents.supersededCount = restoration.supersededCount
        return contents
    }

    /// False if it cannot, as when memory is short, or would have to read a list that is only read on demand. The marks
    /// further down then do without their details.
    mutating func countMoreRows(in table: any RowSource) -> Bool {
        !table.isReadOnDemand && (try? census.takeStep(in: table)) != nil
    }

    private mutating func countRowsIfQuick(downTo rows: RowSet, in table: any RowSource, checkpoint: Checkpoint) throws
    {
        guard let lastRow = rows.last else { return }
        let worthCounting = max(Census.rowsInStep, rows.count * Self.rowsWorthCountingForAMark)
        while census.count <= lastRow, lastRow - census.count < worthCounting {
            try checkpoint()
            let hasCounted = countMoreRows(in: table)
            if !hasCounted { return }
        }
    }
}

extension Restoration {
    /// What the user should hear, once the search is over.
    func notice(isWhole: Bool) -> String? {
        guard isWhole else {
            return notFound.isEmpty ? nil : "\(Format.count(notFound.count, "mark")) kept for the rows that are missing"
        }
        guard !moved.isEmpty || !notFound.isEmpty else { return nil }
        let changed = "the list has changed: \(Format.count(moved.count, "mark")) moved with their pictures"
        if notFound.isEmpty { return changed }
        return "\(changed); \(Format.count(notFound.count)) not in it any more, but kept"
    }
}
