import Foundation
import Platform
import Support

/// Reads sources one after another on a thread of its own, for a caller that must not wait.
/// The reading waits instead, whenever the caller falls behind in taking the updates.
package final class ListLoader: Sendable {
    package enum Update: Sendable {
        case read(ListEvent)
        /// One source is broken, and the others are still read. Or the list is at its limit, and nothing more is.
        case failed(Failure)
        case finished
    }

    /// What the caller does with the rows.
    package enum Use: Sendable {
        case keepsAll(within: RowAllowance)
        case passesThemOn
    }

    /// More than can be read while a frame is drawn, so the browser's reading seldom waits.
    private static let bytesAhead: Int = 16_000_000

    package let sources: [Source]
    private let reader: ListReader
    private let use: Use
    private let demand: RowDemand = RowDemand()
    private let mailbox: BoundedMailbox<Update>

    package init(_ sources: [Source], reader: ListReader, use: Use = .keepsAll(within: RowAllowance()), wakeUp: WakeUp)
    {
        self.sources = sources
        self.reader = reader
        self.use = use
        mailbox = BoundedMailbox(capacity: Self.bytesAhead, waking: wakeUp)
    }

    package func start() {
        Thread.start("list") { [self] in
            // Only a cancel is thrown this far, and then nobody is listening.
            try? readAll()
        }
    }

    /// For good: no update follows, and the source is let go of as soon as it gives more rows.
    package func cancel() {
        mailbox.close()
        demand.set(.max)
    }

    /// A list that is dear to read on pauses once it has so many rows. Until this is called, none does.
    package func want(rowCount: Int) {
        demand.set(rowCount)
    }

    package func takeUpdates() -> [Update] {
        mailbox.takeAll()
    }

    private func readAll() throws {
        var use = use
        var rowCount = 0
        for source in sources {
            do {
                try reader.read(source) { [self] event in try pass(event, for: &use, counting: &rowCount) }
            } catch let cancellation as CancellationError {
                throw cancellation
            } catch let refusal as RowAllowance.Exhausted {
                try mailbox.send(.failed(Failure(refusal).about(source.label)))
                break
            } catch {
                try mailbox.send(.failed(Failure(error)))
            }
        }
        try mailbox.send(.finished)
    }

    private func pass(_ event: ListEvent, for use: inout Use, counting rowCount: inout Int) throws {
        switch event {
        case .rows(let batch):
            try use.admit(rowCount: batch.count, holding: batch.memoryCost)
            rowCount += batch.count
            try mailbox.send(.read(event), weighing: batch.memoryCost)
        case .rowsOnDemand(let rows):
            try use.admit(rowCount: rows.count, holding: 0)
            rowCount += rows.count
            try mailbox.send(.read(event))
        case .pause:
            try mailbox.send(.read(event))
            demand.waitUntilMoreAreWanted(than: rowCount)
        case .notice, .fault: try mailbox.send(.read(event))
        }
    }
}

extension ListLoader.Use {
    fileprivate mutating func admit(rowCount: Int, holding bytes: Int) throws {
        guard case .keepsAll(var allowance) = self else { return }
        defer { self = .keepsAll(within: allowance) }
        try allowance.admit(rowCount: rowCount, holding: bytes)
    }
}
