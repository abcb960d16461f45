import BrowserModel
import Catalog
import Formats
import Platform

/// Gathers the rows that the list's thread reads. It is the one part of the browser that knows of list formats.
final class ListFeed {
    var pick: FieldPick = FieldPick()
    private var asRead: ListProgress = ListProgress()
    private let loader: ListLoader
    private let checkPrintable: (any RowSource) throws -> Void
    private var table: JoinedRows = JoinedRows()

    init(settings: BrowserSettings, wakeUp: WakeUp) {
        loader = ListLoader(settings.sources, reader: settings.reader, wakeUp: wakeUp)
        checkPrintable = settings.checkPrintable
        // Until the screen has been measured.
        loader.want(rowCount: 1)
        loader.start()
    }

    var progress: ListProgress {
        guard !pick.isEmpty else { return asRead }
        var repicked = asRead
        repicked.rows = RepickedRows.of(asRead.rows, with: pick)
        repicked.repicking = (pick: pick, original: asRead.rows)
        return repicked
    }

    /// Of a list that pauses.
    func want(rowCount: Int) {
        loader.want(rowCount: rowCount)
    }

    func startAgain() {
        asRead = ListProgress()
        table = JoinedRows()
        loader.start()
    }

    /// Returns whether `progress` has changed.
    @discardableResult
    func takeUpdates() throws -> Bool {
        let updates = loader.takeUpdates()
        for update in updates {
            switch update {
            case .read(.rows(let batch)):
                try checkPrintable(RowTable(batch))
                table.append(batch)
            case .read(.rowsOnDemand(let rows)):
                try checkPrintable(rows)
                table.append(rows)
            case .read(.notice(let text)):
                if !asRead.notices.contains(text) { asRead.notices.append(text) }
            case .read(.pause): asRead.pauses = true
            case .read(.fault(let failure)), .failed(let failure): asRead.failures.append(failure)
            case .finished: asRead.hasEnded = true
            }
        }
        if table.count > asRead.rows.count { asRead.rows = table.simplified }
        return !updates.isEmpty
    }
}
