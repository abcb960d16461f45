import Marks
import Support
import Terminal

extension Browser {
    func toggleMark() {
        guard let row = selectedRow else { return }
        marking.change([row]) { !$0 }
        move(by: 1)
    }

    func keepMarks() {
        let state = Marking.Kept(
            changeCount: marking.changeCount, position: selectedRow, rowCount: list.rows.count, isWhole: !list.isLoading
        )
        guard state != marking.kept else { return }
        marking.kept = state
        keeper?.keep(
            MarkKeeper.Snapshot(marks: marking.rows, position: state.position, table: list.rows, isWhole: state.isWhole)
        )
    }

    func takeMarkNews() {
        for news in keeper?.takeNews() ?? [] {
            switch news {
            case .offer(let count): marking.offeredCount = count
            case .notice(let text): message = StyledText(text, .busy)
            case .restored(let rows, let position):
                marking.restore(rows)
                if !hasHadInput { marking.restoredPosition = position ?? marking.restoredPosition }
            }
        }
        // Not in the middle of typing, where the next letter would be taken for the answer.
        if mode == .browsing, let count = marking.offeredCount.take() { mode = .asking(.restoreMarks(count: count)) }
        // A shuffled order is not there until the list is whole.
        guard let place = marking.restoredPosition.flatMap(order.place), place < order.count(in: list.rows) else {
            return
        }
        fitViewport()
        viewport.select(place)
        marking.restoredPosition = nil
    }
}
