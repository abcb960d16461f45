import Catalog

/// Going on where an earlier run left off.
extension BrowserModel {
    /// The command line overrules what was saved, and so does whatever the user has changed since.
    mutating func restore(_ saved: SavedView) {
        let atStart = options.view.withNothingSaved
        let wanted = options.view.over(saved)
        if marks.keptView == .beingRead { marks.keptView = .known(saved) }
        view.labels = wanted.labels
        if view.shownFields == atStart.shownFields { view.shownFields = wanted.shownFields }
        if view.pick.isEmpty { repick(wanted.pick) }

        let userHasAsked = order.question != atStart.question
        if userHasAsked { return }
        let isSameQuestion = wanted.question == atStart.question
        let isSameOrder = isSameQuestion && wanted.seed == atStart.seed
        // The file keeps its question until another has been understood.
        if doubtsQuestion || !isSameOrder { view.question = saved.question }
        if isSameOrder { return }
        view.seed = wanted.seed
        if let seed = wanted.seed { order.shuffle(seed: seed) }
        askAtStart(wanted.question, as: isSameQuestion ? .onCommandLine : .fromMarksFile)
    }

    mutating func restore(_ earlier: MarkSet, position: RowIndex?) {
        marks.restore(earlier, position: position)
        if !earlier.rows.isEmpty, order.question.isAboutMarks { askAgain() }
    }

    mutating func offerEarlierMarks() {
        // Not in the middle of typing, where the next letter would be taken for the answer.
        guard dialogue.mode == .browsing, let count = marks.offeredCount else { return }
        marks.offeredCount = nil
        dialogue.mode = .asking(.restoreMarks(count: count))
    }

    mutating func goToRestoredPosition() {
        guard let row = marks.restoredPosition, !holdsInput else { return }
        // The row may not have been read yet, and a shuffled order is not there until the list is whole.
        guard let place = order.place(of: row), place < navigation.viewport.count else {
            if !order.question.isEmpty, !isWorkingOutOrder { marks.restoredPosition = nil }
            return
        }
        navigation.jump(to: place)
        marks.restoredPosition = nil
        // Going back to the saved position is no move to be written.
        if marks.mayRestorePosition { marks.lastPosition = row }
    }
}
