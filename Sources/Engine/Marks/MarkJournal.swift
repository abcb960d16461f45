import Catalog
import Formats
import Platform
import Support

/// The keeper's work: it makes the file hold what the ledger says, and tries again after a failure.
final class MarkJournal {
    enum Home {
        /// The file that the user named. It outlives the run.
        case usersFile(path: String)
        /// A file of our own, made with the first mark and deleted once the marks have been printed.
        case stateFolder(String?, sources: [Source])
    }

    /// Why the file is behind the screen, for as long as it is.
    private(set) var failure: Failure?
    private let home: Home
    private let tell: (MarkKeeper.News) -> Void
    private var ledger: MarkLedger = MarkLedger()
    private var list: MarksUpdate?
    private var file: MarksFile?
    private var onDisk: FileContents = FileContents()
    private var searchFailure: Failure?
    private var hasWritten: Bool = false
    private var leftovers: Leftovers?
    private var offer: Leftovers.Offer?
    /// Their files go once ours holds their marks.
    private var adopted: Leftovers.Offer?

    /// Refuses a file that is not ours or is in use, and reads no more of it.
    init(home: Home, tell: @escaping (MarkKeeper.News) -> Void) throws {
        self.home = home
        self.tell = tell
        guard case .usersFile(let path) = home else { return }
        do {
            file = try MarksFile(path: path)
        } catch {
            throw Failure(error).about(path)
        }
    }

    var isQuickToRead: Bool { file?.isSmall ?? true }

    /// Call this first. If it throws, the file is let go and never written to.
    func read() throws {
        guard case .usersFile(let path) = home, let usersFile = file else { return }
        do {
            beginRestoring(try usersFile.read())
            onDisk = FileContents(of: ledger.saved)
            // With no lines, a new file gets just its version. If there is no room for that, the first mark will say so.
            if usersFile.length == 0 { try? usersFile.append { _ in } }
        } catch {
            file = nil
            throw Failure(error).about(path)
        }
    }

    func follow(_ update: MarksUpdate) {
        ledger.follow(update)
        list = update
    }

    /// The checkpoint throws if a long write is no longer wanted, and the file then stays as it was.
    func catchUp(checkpoint: @escaping Checkpoint = {}) {
        guard let list, list.rows.count > 0 else { return }
        do {
            if leftovers == nil { try offerLeftovers(of: list.rows) }
            restore(in: list)
            try write(list.rows, checkpoint: checkpoint)
            report(nil)
        } catch is CancellationError {
            return
        } catch {
            report(Failure(error).about("the marks cannot be kept on disk"))
        }
    }

    /// A step towards the details that some lines lack. Returns whether another is needed.
    func fillInDetails() -> Bool {
        guard failure == nil, let list, let lastRow = onDisk.withoutDetails.rows.last else { return false }
        let hasCounted = ledger.countMoreRows(in: list.rows)
        guard hasCounted else { return false }
        if ledger.census.count <= lastRow { return true }
        catchUp()
        return false
    }

    var isLookingForRows: Bool { ledger.isLookingForRows }

    func answerOffer(restoring: Bool) {
        guard let answered = offer.take() else { return }
        if restoring {
            beginRestoring(answered.saved)
            adopted = answered
        } else {
            answered.deleteFiles()
        }
    }

    /// Returns why the marks are not on disk, or why some were not printed.
    func close(werePrinted: Bool) -> [Failure] {
        switch home {
        case .usersFile:
            catchUp()
            // Tidying is a nicety: the file is right without it.
            if hasWritten, let list { try? file?.tidy(holding: onDisk, speller: speller(for: list.rows)) }
        case .stateFolder:
            closeOwnFile(werePrinted: werePrinted)
        }
        var faults: [Failure] = []
        if let failure { faults.append(failure) }
        if werePrinted, let unprinted { faults.append(unprinted) }
        return faults
    }

    private func beginRestoring(_ saved: SavedMarks) {
        ledger.beginRestoring(saved)
        tell(.view(saved.view))
    }

    private var unprinted: Failure? {
        let count = ledger.restoration.notFound.count
        guard count > 0, let cause = whyNotAllWereFound else { return nil }
        return Failure("\(Format.count(count, "mark")) not printed, but kept: \(cause)")
    }

    /// Nil if the whole list was searched.
    private var whyNotAllWereFound: String? {
        if let searchFailure { return searchFailure.description }
        switch list?.reading {
        case .underWay: return "the list was still being read"
        case .broken: return "the list is incomplete"
        case .whole, nil: return nil
        }
    }

    private func closeOwnFile(werePrinted: Bool) {
        if werePrinted { ledger.forgetWhatIsOnScreen() }
        if ledger.marked.rows.isEmpty, ledger.restoration.notFound.isEmpty {
            file?.delete()
            adopted?.deleteFiles()
            failure = nil
        } else {
            catchUp()
        }
    }

    private func offerLeftovers(of table: any RowSource) throws {
        guard case .stateFolder(let folder, let sources) = home else { return }
        let leftovers = Leftovers(in: folder, for: sources, firstAddress: try RowTexts(0, in: table).address)
        self.leftovers = leftovers
        offer = try leftovers.collect()
        if let offer { tell(.offer(count: offer.saved.marks.count)) }
    }

    /// If the search fails, the marks that it has not found stay in the file, and new ones are still written.
    private func restore(in list: MarksUpdate) {
        do {
            try ledger.restore(in: list.rows, reading: list.reading, tell: tell)
        } catch {
            searchFailure = Failure(error)
            ledger.stopRestoring()
            tell(.restorationEnded(notice: "not all the marks were restored: \(error)"))
        }
    }

    private func write(_ table: any RowSource, checkpoint: @escaping Checkpoint) throws {
        let wanted = try ledger.contents(for: table, checkpoint: checkpoint)
        guard wanted != onDisk else { return }
        // A position alone is not worth making a file for.
        if file == nil, wanted.markCount > 0 { file = try leftovers?.makeFile() }
        guard let file else { return }

        let speller = speller(for: table, checkpoint: checkpoint)
        if let adopted {
            // Their lines may be the very same as ours, which adding and taking away would confuse.
            try file.rewrite(as: wanted, speller: speller)
            adopted.deleteFiles()
            self.adopted = nil
        } else {
            try file.update(from: onDisk, to: wanted, speller: speller)
        }
        onDisk = wanted
        hasWritten = true
    }

    private func speller(for table: any RowSource, checkpoint: @escaping Checkpoint = {}) -> Speller {
        Speller(saved: ledger.saved, census: ledger.census, table: table, checkpoint: checkpoint)
    }

    private func report(_ latest: Failure?) {
        guard latest != failure else { return }
        failure = latest
        tell(.writing(failure: latest))
    }
}
