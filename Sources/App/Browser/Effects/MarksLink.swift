import BrowserModel
import Catalog
import Marks
import Platform
import Support

/// Carries the model's log of marks to their keeper, and the keeper's news back.
final class MarksLink {
    /// Soon after room has been made on a full disk, the marks should be on it.
    private static let retryInterval: Seconds = 1

    /// Set while writing fails.
    private(set) var nextRetry: Seconds?
    /// The demo has none: its addresses mean nothing once it has ended.
    private let keeper: MarkKeeper?

    init(settings: BrowserSettings, wakeUp: WakeUp) throws {
        if settings.isDemo {
            keeper = nil
        } else {
            keeper = try MarkKeeper(path: settings.marksPath, sources: settings.sources, wakeUp: wakeUp)
        }
    }

    var isQuickToRead: Bool { keeper?.isQuickToRead ?? true }

    var isLookingForRows: Bool { keeper?.isLookingForRows ?? false }

    func keep(_ update: MarksUpdate) {
        keeper?.keep(update)
    }

    func retryIfDue(at now: Seconds) {
        guard let due = nextRetry, now >= due else { return }
        nextRetry = now + Self.retryInterval
        keeper?.tryAgain()
    }

    func waitForDisk() {
        keeper?.waitForDisk()
    }

    func answerOffer(restoring: Bool) {
        keeper?.answerOffer(restoring: restoring)
    }

    /// Returns why the marks are not on disk, or why some were not printed.
    func close(werePrinted: Bool) -> [Failure] {
        keeper?.close(werePrinted: werePrinted) ?? []
    }

    /// Throws if the file has turned out to be damaged.
    func takeEvents() throws -> [BrowserEvent] {
        var events: [BrowserEvent] = []
        for news in keeper?.takeNews() ?? [] {
            switch news {
            case .offer(let count):
                events.append(.marksOffered(count: count))
            case .view(let view):
                events.append(.viewRestored(view))
            case .restored(let rows, let position):
                events.append(.marksRestored(rows, position: position))
            case .restorationEnded(let notice):
                events.append(.restorationEnded(notice: notice))
            case .writing(let failure):
                nextRetry = failure == nil ? nil : Uptime.now + Self.retryInterval
                events.append(.marksWriting(failure: failure))
            case .refused(let failure):
                throw failure
            }
        }
        return events
    }
}
