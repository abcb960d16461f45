import Formats
import Platform
import Support

/// Feeds a list to a save or a check, no faster than that can take it, and tells the user how it goes.
final class BatchRun {
    private enum Phase {
        case feeding
        /// The rows under way are being cancelled, and then this is thrown.
        case stopping(any Error)
    }

    /// A remote tar is read no further ahead, so that its pictures are still in memory when their turn comes.
    private static let rowsAhead: Int = 64

    private let loader: SelectionLoader
    private let wakeUp: WakeUp
    private let signals: Signals
    private let makeJob: () throws -> any BatchJob
    /// Anything else may end up on the screen, where the progress is.
    private let printsToFile: Bool = (try? FileStatus(of: .standardOutput).kind) == .file
    private var job: (any BatchJob)?
    private var phase: Phase = .feeding
    private var waiting: [ChosenRows] = []
    /// How many of the first waiting rows have been added.
    private var addedFromFirst: Int = 0
    private var otherShardsCount: Int = 0
    private var progress: BatchProgress = BatchProgress()
    private var isPrinting: Bool = true
    private var hasFaults: Bool = false

    init(loader: SelectionLoader, wakeUp: WakeUp, makeJob: @escaping () throws -> any BatchJob) throws {
        signals = try Signals(Signals.ending)
        self.loader = loader
        self.wakeUp = wakeUp
        self.makeJob = makeJob
    }

    func run() throws {
        loader.want(rowCount: Self.rowsAhead)
        loader.start()
        while hasWork {
            let deadline = [progress.nextDraw, job?.nextCheck].compactMap { $0 }.min()
            Poll.wait(reading: [wakeUp.descriptor, signals.descriptor], until: deadline)
            wakeUp.reset()
            for line in try job?.takeLines() ?? [] { tell(line) }
            heedSignals()
            if let obstacle = job?.obstacle { stop(for: obstacle) }
            try feedJob()
            if let job { progress.draw(job) }
        }
        for line in job?.finish() ?? [] { say(line) }
        if case .stopping(let reason) = phase { throw reason }
        if hasFaults || job?.hasFailures == true { throw Console.AlreadyTold() }
        if job == nil { say("no row matches") }
    }

    private var hasWork: Bool {
        if let job, !job.isIdle { return true }
        guard case .feeding = phase else { return false }
        return progress.isListing || !waiting.isEmpty
    }

    private func heedSignals() {
        if let signal = signals.takeAll().first { stop(for: Interruption(signal: signal)) }
    }

    /// A full pipe holds the work up, but must not hold up Ctrl-C. False if the line is to be dropped.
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
        job?.cancel()
    }

    private func takeListUpdates() {
        for update in loader.takeUpdates() {
            switch update {
            case .rows(let chosen):
                waiting.append(chosen)
                progress.total += chosen.ownIndices.count
            case .notice(let text): say(text)
            case .fault(let failure):
                say(failure.description)
                hasFaults = true
            case .stopped(let error): stop(for: error)
            case .finished: progress.isListing = false
            }
        }
    }

    private func feedJob() throws {
        // While updates are left with the loader, it waits.
        if waiting.isEmpty { takeListUpdates() }
        guard case .feeding = phase else { return }
        if job == nil, !waiting.isEmpty { job = try makeJob() }
        while let job, job.hasRoom, let chosen = waiting.first {
            try job.add(addedFromFirst, of: chosen)
            if !chosen.isOwn(addedFromFirst) { otherShardsCount += 1 }
            addedFromFirst += 1
            guard addedFromFirst == chosen.indices.count else { continue }
            waiting.removeFirst()
            addedFromFirst = 0
            // The loader may be waiting, and none of these rows need end to say so.
            if waiting.isEmpty { wakeUp.ring() }
        }
        loader.want(rowCount: otherShardsCount + (job?.endedCount ?? 0) + Self.rowsAhead)
    }

    private func tell(_ line: BatchLine) {
        switch line {
        case .data(let bytes): if isPrinting { print(bytes) }
        case .message(let text): say(text)
        }
    }

    private func print(_ bytes: [UInt8]) {
        // After a gap, a report would pass for whole.
        isPrinting = waitForReader(of: .standardOutput)
        guard isPrinting else { return }
        if !printsToFile { progress.erase() }
        do {
            try Console.print(data: bytes)
        } catch {
            isPrinting = false
            if job?.outlivesItsReader == false {
                stop(for: error)
            } else if !(error is Console.ReaderLeft) {
                hasFaults = true
                say("\(error)")
            }
        }
    }

    private func say(_ message: String) {
        guard waitForReader(of: .standardError) else { return }
        progress.erase()
        Console.tell(message)
    }
}
