import Catalog
import Formats
import Networking
import Platform
import Saving
import Support

/// Feeds a list to a saver, no faster than that can take it, and tells the user how it goes.
final class SaveRun {
    private enum Phase {
        case feeding
        /// The rows under way are being cancelled, and then this is thrown.
        case stopping(any Error)
    }

    /// In a message about a row.
    private static let longestName: Int = 80
    private static let longestAddress: Int = 200
    /// A remote tar is read no further ahead, so that its pictures are still in memory when their turn comes.
    private static let rowsAhead: Int = 64

    private let loader: ListLoader
    private let wakeUp: WakeUp
    private let signals: Signals
    /// Put off until there is a row, so that a bad list leaves no folder behind.
    private let makeSaver: () throws -> Saver
    private var saver: Saver?
    private var phase: Phase = .feeding
    private var waiting: [RowBatch] = []
    /// How many rows of the first waiting batch have been added.
    private var addedFromBatch: Int = 0
    private var addedCount: Int = 0
    private var endedCount: Int = 0
    private var progress: SaveProgress = SaveProgress()
    private var isPrinting: Bool = true
    private var hasFaults: Bool = false

    init(loader: ListLoader, wakeUp: WakeUp, makeSaver: @escaping () throws -> Saver) throws {
        signals = try Signals(Signals.ending)
        self.loader = loader
        self.wakeUp = wakeUp
        self.makeSaver = makeSaver
    }

    func run() throws {
        loader.want(rowCount: Self.rowsAhead)
        loader.start()
        while hasWork {
            let deadline = [progress.nextDraw, saver?.nextCheck].compactMap { $0 }.min()
            Poll.wait(reading: [wakeUp.descriptor, signals.descriptor], until: deadline)
            wakeUp.reset()
            for report in saver?.takeReports() ?? [] { tell(report) }
            heedSignals()
            if let saver, saver.cannotWrite { stop(for: Failure("stopped, since nothing can be written")) }
            // While updates are left with the loader, it waits.
            if waiting.isEmpty { takeListUpdates() }
            try feedSaver()
            if let saver { progress.draw(saver) }
        }
        saver?.finishWriting()
        if let saver { say("\(progress.summary) in \(saver.folder)") }
        if case .stopping(let reason) = phase { throw reason }
        if hasFaults || progress.failed > 0 { throw Console.AlreadyTold() }
    }

    private var hasWork: Bool {
        if let saver, !saver.isIdle { return true }
        guard case .feeding = phase else { return false }
        return progress.isListing || !waiting.isEmpty
    }

    private func heedSignals() {
        if let signal = signals.takeAll().first { stop(for: Interruption(signal: signal)) }
    }

    /// A full pipe holds the save up, but must not hold up Ctrl-C. False if the line is to be dropped.
    private func waitForReader(of output: Descriptor) -> Bool {
        while !Poll.canWrite(to: output) {
            if case .stopping(is Interruption) = phase { return false }
            Poll.wait(reading: [signals.descriptor], writing: [output], until: nil)
            heedSignals()
        }
        return true
    }

    private func stop(for reason: any Error) {
        guard case .feeding = phase else { return }
        phase = .stopping(reason)
        loader.cancel()
        saver?.cancel()
    }

    private func takeListUpdates() {
        for update in loader.takeUpdates() {
            switch update {
            case .read(.rows(let batch)):
                waiting.append(batch)
                progress.total += batch.count
            case .read(.notice(let text)): say(text)
            case .read(.pause), .read(.rowsOnDemand): break
            case .read(.fault(let failure)), .failed(let failure):
                say(failure.description)
                hasFaults = true
            case .finished: progress.isListing = false
            }
        }
    }

    private func feedSaver() throws {
        guard case .feeding = phase else { return }
        if saver == nil, !waiting.isEmpty { saver = try makeSaver() }
        while let saver, saver.hasRoom, let batch = waiting.first {
            saver.add(batch[addedFromBatch], at: addedCount)
            addedCount += 1
            addedFromBatch += 1
            if addedFromBatch == batch.count {
                waiting.removeFirst()
                addedFromBatch = 0
            }
        }
    }

    private func tell(_ report: Saver.Report) {
        progress.count(report.ending)
        endedCount += 1
        if case .feeding = phase { loader.want(rowCount: endedCount + Self.rowsAhead) }
        switch report.ending {
        case .saved(let path), .alreadyThere(let path):
            if isPrinting { print(report.row, savedAt: path) }
        case .failed(let reason):
            let name = report.row.name.prefix(Self.longestName)
            let address = WebAddress.withoutLogin(report.row.address).prefix(Self.longestAddress)
            say("row \(report.index + 1), \(name) (\(address)): \(reason)")
        case .skipped: break
        }
    }

    /// The files are the point, so saving goes on when nobody reads about them.
    private func print(_ row: Row, savedAt path: String) {
        guard waitForReader(of: .standardOutput) else { return }
        progress.erase()
        do {
            try Console.print(row.address.harmless + "\t" + path.harmless)
        } catch is Console.ReaderLeft {
            isPrinting = false
        } catch {
            isPrinting = false
            hasFaults = true
            say("\(error)")
        }
    }

    private func say(_ message: String) {
        guard waitForReader(of: .standardError) else { return }
        progress.erase()
        Console.tell(message)
    }
}
