import BrowserModel
import Marks
import Platform
import Support

/// Carries the model's marks to their keeper, and the keeper's news back.
struct MarksLink {
    /// The demo has none: its addresses mean nothing once it has ended.
    private let keeper: MarkKeeper?

    init(settings: BrowserSettings, wakeUp: WakeUp) throws {
        if settings.isDemo {
            keeper = nil
        } else {
            keeper = try MarkKeeper(path: settings.marksPath, sources: settings.sources, wakeUp: wakeUp)
        }
    }

    func keep(_ kept: MarksToKeep) {
        let snapshot = MarkKeeper.Snapshot(
            marks: kept.marks, position: kept.position, table: kept.list.rows, isWhole: kept.list.hasEnded)
        keeper?.keep(snapshot)
    }

    /// Waits for the disk.
    func keepNow(_ kept: MarksToKeep) {
        keep(kept)
        keeper?.waitForDisk()
    }

    func answerOffer(restoring: Bool) {
        keeper?.answerOffer(restoring: restoring)
    }

    /// Returns why the marks are not on disk, or why some were not printed.
    func close(with kept: MarksToKeep, werePrinted: Bool) -> Failure? {
        keep(kept)
        return keeper?.close(werePrinted: werePrinted)
    }

    func takeEvents() -> [BrowserEvent] {
        guard let keeper else { return [] }
        return keeper.takeNews().map { news in
            switch news {
            case .offer(let count): .marksOffered(count: count)
            case .restored(let rows, let position): .marksRestored(rows, position: position)
            case .notice(let text): .news(.warning(text))
            }
        }
    }
}
