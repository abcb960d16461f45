import Catalog
import Requests
import Support

/// Searching, narrowing and jumping, and what each does to the selection.
extension BrowserModel {
    package var isSearchSlow: Bool { isWorkingOutOrder && searchClock == .slow }

    mutating func beginSearching() {
        dialogue.mode = .typing(Prompt(purpose: .search, text: order.searchText))
    }

    mutating func showNextScope() {
        switch order.scope {
        case .all: order.narrow(to: .marked(marks.rows))
        // Which rows loaded or failed is the scheduler's to say.
        case .marked, .loaded: ask(.takeTally)
        case .failed: order.narrow(to: .all)
        }
    }

    mutating func narrowToNextScope(by tally: Tally) {
        switch order.scope {
        case .marked: order.narrow(to: .loaded(tally.loaded))
        case .loaded: order.narrow(to: .failed(tally.failed))
        case .all, .failed: break
        }
    }

    mutating func jump(toRowNumber text: String) {
        guard !text.isEmpty else { return }
        let rowCount = list.rows.count
        let digits = text.filter { $0 != "," && $0 != " " }
        guard let number = Int(digits), number > 0, rowCount > 0 else {
            dialogue.message = .error("rows are numbered from 1 to \(Format.count(rowCount))")
            return
        }
        guard let place = order.place(of: min(number, rowCount) - 1) else {
            dialogue.message = .error("row \(Format.count(number)) is not among those shown")
            return
        }
        navigation.jump(to: place)
        headFor(rowNumber: number)
    }

    mutating func take(_ answer: OrderQuestion.Answer) {
        guard order.awaits(answer), heed(answer) else { return }
        let selectedBefore = selectedRow
        let selection = order.take(answer)
        fitView(selection, selectedBefore: selectedBefore)
    }

    mutating func bringOrderUpToDate() {
        let selectedBefore = selectedRow
        var selection = RowOrder.Selection.keepsItsPlace
        switch order.nextStep(in: list.rows, hasEnded: list.hasEnded) {
        case .nothing: break
        case .ask(let question): ask(.search(question))
        case .changed(let asked):
            ask(.cancelSearch)
            selection = asked
        }
        fitView(selection, selectedBefore: selectedBefore)
    }

    private mutating func fitView(_ selection: RowOrder.Selection, selectedBefore: RowIndex?) {
        let wasFirst = navigation.viewport.selected == 0
        navigation.fit(count: order.count(in: list.rows), showsJobs: saving != .closed)
        switch selection {
        case .keepsItsPlace: break
        case .followsItsRowUnlessFirst:
            // A row that is being looked at closely must not turn into another.
            let staysOnTop = wasFirst && !navigation.arrangement.isFullScreen && !dialogue.mode.isAboutOneRow
            guard !staysOnTop, selectedBefore != selectedRow else { return }
            navigation.jump(to: selectedBefore.flatMap(order.place) ?? 0)
        case .goesToTheTop: navigation.jump(to: 0)
        case .followsItsRow: navigation.jump(to: selectedBefore.flatMap(order.place) ?? 0)
        }
    }
}
