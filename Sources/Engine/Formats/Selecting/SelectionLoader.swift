import Catalog
import Foundation
import Platform
import Support

/// What `ListLoader` is to the browser, for a command that works on the chosen rows and keeps none.
package final class SelectionLoader: Sendable {
    package enum Update: Sendable {
        case rows(ChosenRows)
        case notice(String)
        /// A source is broken, and the others are still read.
        case fault(Failure)
        /// Nothing follows either of these.
        case stopped(any Error)
        case finished
    }

    /// Enough that the work never waits for the list.
    private static let bytesAhead: Int = 16_000_000

    private let sources: [Source]
    private let reader: ListReader
    private let selection: Selection
    private let demand: RowDemand = RowDemand()
    private let mailbox: BoundedMailbox<Update>

    package init(_ sources: [Source], reader: ListReader, selection: Selection, wakeUp: WakeUp) {
        self.sources = sources
        self.reader = reader
        self.selection = selection
        mailbox = BoundedMailbox(capacity: Self.bytesAhead, waking: wakeUp)
    }

    package func start() {
        Thread.start("list") { [self] in
            do {
                try readAll()
            } catch {
                try? mailbox.send(.stopped(error))
            }
        }
    }

    /// For good: no update follows.
    package func cancel() {
        mailbox.close()
        demand.set(.max)
    }

    /// A list that is dear to read on pauses once so many rows have been chosen.
    package func want(rowCount: Int) {
        demand.set(rowCount)
    }

    package func takeUpdates() -> [Update] {
        mailbox.takeAll()
    }

    private func readAll() throws {
        try reader.select(selection, from: sources) { [self] event in
            switch event {
            case .rows(let chosen): try mailbox.send(.rows(chosen), weighing: chosen.memoryCost)
            case .notice(let text, _): try mailbox.send(.notice(text))
            case .fault(let failure): try mailbox.send(.fault(failure))
            case .pause(let chosenCount): demand.waitUntilMoreAreWanted(than: chosenCount)
            }
        }
        try mailbox.send(.finished)
    }
}
