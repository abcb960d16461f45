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

    /// More than can be read while a frame is drawn, so the browser's reading seldom waits.
    private static let bytesAhead: Int = 16_000_000

    package let sources: [Source]
    private let reader: ListReader
    private let allowance: RowAllowance
    private let demand: RowDemand = RowDemand()
    private let mailbox: BoundedMailbox<Update>

    package init(
        _ sources: [Source], reader: ListReader, within allowance: RowAllowance = RowAllowance(), wakeUp: WakeUp
    ) {
        self.sources = sources
        self.reader = reader
        self.allowance = allowance
        mailbox = BoundedMailbox(capacity: Self.bytesAhead, waking: wakeUp)
    }

    package func start() {
        Thread.start("list") { [self] in
            // Only a closed mailbox would throw this far.
            try? readAll()
        }
    }

    /// A list that is dear to read on pauses once it has so many rows. Until this is called, none does.
    package func want(rowCount: Int) {
        demand.set(rowCount)
    }

    package func takeUpdates() -> [Update] {
        mailbox.takeAll()
    }

    private func readAll() throws {
        var allowance = allowance
        var rowCount = 0
        for source in sources {
            do {
                try reader.read(source) { [self] event in try pass(event, within: &allowance, counting: &rowCount) }
            } catch let refusal as RowAllowance.Exhausted {
                try mailbox.send(.failed(Failure(refusal).about(source.label)))
                break
            } catch {
                try mailbox.send(.failed(Failure(error)))
            }
        }
        try mailbox.send(.finished)
    }

    private func pass(_ event: ListEvent, within allowance: inout RowAllowance, counting rowCount: inout Int) throws {
        switch event {
        case .rows(let batch):
            try allowance.admit(rowCount: batch.count, holding: batch.memoryCost)
            rowCount += batch.count
            try mailbox.send(.read(event), weighing: batch.memoryCost)
        case .rowsOnDemand(let rows):
            try allowance.admit(rowCount: rows.count, holding: 0)
            rowCount += rows.count
            try mailbox.send(.read(event))
        case .pause:
            try mailbox.send(.read(event))
            demand.waitUntilMoreAreWanted(than: rowCount)
        case .notice, .fault: try mailbox.send(.read(event))
        }
    }
}
