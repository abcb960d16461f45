import BrowserModel
import Catalog
import Formats
import Platform

/// Gathers the rows that the list's thread reads. It is the one part of the browser that knows of list formats.
final class ListFeed {
    private(set) var progress: ListProgress = ListProgress()
    private let loader: ListLoader
    private let checkPrintable: (any RowSource) throws -> Void
    private var table: RowTable = RowTable()

    init(settings: BrowserSettings, wakeUp: WakeUp) {
        loader = ListLoader(settings.sources, reader: settings.reader, wakeUp: wakeUp)
        checkPrintable = settings.checkPrintable
        loader.start()
    }

    func startAgain() {
        progress = ListProgress()
        table = RowTable()
        loader.start()
    }

    /// Returns whether `progress` has changed.
    @discardableResult
    func takeUpdates() throws -> Bool {
        let updates = loader.takeUpdates()
        for update in updates {
            switch update {
            case .read(.rows(let batch)): table.append(batch)
            case .read(.notice(let text)): progress.notices.append(text)
            case .failed(let failure): progress.failures.append(failure)
            case .finished: progress.hasEnded = true
            }
        }
        if table.count > progress.rows.count {
            progress.rows = table
            try checkPrintable(table)
        }
        return !updates.isEmpty
    }
}
