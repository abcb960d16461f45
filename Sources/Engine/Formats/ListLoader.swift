import Foundation
import Platform
import Support

/// Reads sources one after another on a thread of its own, for a caller that must not wait.
package final class ListLoader: Sendable {
    package enum Update: Sendable {
        case read(ListEvent)
        /// One source is broken. The others are still read.
        case failed(Failure)
        case finished
    }

    package let sources: [Source]
    private let reader: ListReader
    private let mailbox: Mailbox<Update>

    package init(_ sources: [Source], reader: ListReader, wakeUp: WakeUp) {
        self.sources = sources
        self.reader = reader
        mailbox = Mailbox(waking: wakeUp)
    }

    package func start() {
        Thread.start("list") { [self] in
            for source in sources {
                read(source)
            }
            mailbox.send(.finished)
        }
    }

    package func takeUpdates() -> [Update] {
        mailbox.takeAll()
    }

    private func read(_ source: Source) {
        do {
            try reader.read(source) { [mailbox] event in mailbox.send(.read(event)) }
        } catch {
            mailbox.send(.failed(Failure(error)))
        }
    }
}
