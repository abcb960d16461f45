import Formats
import Platform
import Saving
import Support

extension Invocation {
    func save() throws {
        guard let folder = saveFolder else { throw UsageError("save needs a folder: \(command.usage)") }
        var options = saving
        options.conversion.filter = filter ?? .none
        let wakeUp = try WakeUp()
        let loader = ListLoader(try sources(), reader: try listReader(), wakeUp: wakeUp)
        var settings = try pipelineSettings()
        // The folder is the copy that matters, and a dataset would push everything else out of the cache.
        settings.cache?.isReadOnly = true
        try SaveRun(loader: loader, wakeUp: wakeUp) {
            try Saver(folder: folder, options: options, settings: settings, wakeUp: wakeUp)
        }.run()
    }
}

/// Feeds a list to a saver as it is read, and tells the user how it goes.
private final class SaveRun {

    private let loader: ListLoader
    private let wakeUp: WakeUp
    /// Put off until there is a row, so that a bad list leaves no folder behind.
    private let makeSaver: () throws -> Saver
    private var saver: Saver?
    private var waiting: ArraySlice<RowBatch> = []
    private var offset: Int = 0
    private var added: Int = 0
    private var progress: SaveProgress = SaveProgress()
    private var isPrinting: Bool = true
    private var hasFaults: Bool = false

    init(loader: ListLoader, wakeUp: WakeUp, makeSaver: @escaping () throws -> Saver) {
        (self.loader, self.wakeUp, self.makeSaver) = (loader, wakeUp, makeSaver)
    }

    func run() throws {
        let signals = try Signals(Signals.ending)
        var stop: (any Error)?
        loader.start()
        while saver?.isIdle == false || (stop == nil && (progress.isListing || !waiting.isEmpty)) {
            Poll.wait(reading: [wakeUp.descriptor, signals.descriptor], until: progress.nextDraw)
            wakeUp.reset()
            saver?.takeReports().forEach(tell)
            stop = stop ?? signals.takeAll().first.map(Interruption.init)
            if stop == nil, saver?.cannotWrite == true {
                stop = Failure("stopped, since nothing can be written")
            }
            if stop == nil { try feed() } else { saver?.cancel() }
            saver.map { progress.draw($0) }
        }
        saver?.finishWriting()
        progress.erase()
        if let saver { Console.tell("\(progress.summary) in \(saver.folder)") }
        if let stop { throw stop }
        if hasFaults || progress.failed > 0 { throw Console.AlreadyTold() }
    }

    private func feed() throws {
        for update in loader.takeUpdates() {
            switch update {
            case .read(.rows(let batch)):
                waiting.append(batch)
                progress.total += batch.count
            case .read(.notice(let text)): say(text)
            case .failed(let failure):
                say(failure.description)
                hasFaults = true
            case .finished: progress.isListing = false
            }
        }
        if saver == nil, !waiting.isEmpty { saver = try makeSaver() }
        while let saver, saver.hasRoom, let batch = waiting.first {
            saver.add(batch[offset], at: added)
            (added, offset) = (added + 1, (offset + 1) % batch.count)
            if offset == 0 { waiting.removeFirst() }
        }
    }

    private func tell(_ report: Saver.Report) {
        progress.count(report.ending)
        switch report.ending {
        case .saved(let path) where isPrinting, .alreadyThere(let path) where isPrinting:
            progress.erase()
            // The files are the point, so saving goes on when nobody reads about them.
            do { try Console.print(report.row.address.harmless + "\t" + path.harmless) } catch {
                isPrinting = false
                hasFaults = hasFaults || error is Failure
                if error is Failure { say("\(error)") }
            }
        case .failed(let reason):
            say("row \(report.index + 1), \(report.row.name.prefix(80)) (\(report.row.address.prefix(200))): \(reason)")
        case .saved, .alreadyThere, .skipped: break
        }
    }

    private func say(_ message: String) {
        progress.erase()
        Console.tell(message)
    }
}
