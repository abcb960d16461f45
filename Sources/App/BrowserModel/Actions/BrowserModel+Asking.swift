import Catalog
import Support

/// Questions about fields: where and sort.
extension BrowserModel {
    /// Whether the order on screen is not yet the final one. A question's is not, until the list has ended.
    package var isWorkingOutOrder: Bool {
        if order.isSearching { return true }
        guard !order.question.isEmpty else { return false }
        return !list.hasEnded || (marks.isRestoring && order.question.isAboutMarks)
    }

    /// Whether a question is not yet known to make sense.
    package var doubtsQuestion: Bool { asking != .nothing }

    mutating func beginAsking(_ purpose: Prompt.Purpose) {
        let text = purpose == .condition ? order.question.condition : order.question.sort?.text ?? ""
        dialogue.mode = .typing(Prompt(purpose: purpose, text: text, names: Schema(of: list.rows).names))
    }

    mutating func ask(typedIn prompt: Prompt) {
        var question = order.question
        if prompt.purpose == .condition {
            question.condition = prompt.text.trimmed
        } else {
            question.sort = SortKey(prompt.text)
        }
        put(question, as: .typed(prompt))
    }

    mutating func clearCondition() {
        put(Question(sort: order.question.sort), as: .nothing)
        dialogue.message = .remark("the condition is cleared; w and then ↑ bring it back")
    }

    /// For a question that takes too long.
    mutating func stopAsking() {
        if !order.question.condition.isEmpty { lastCondition = order.question.condition }
        order.takeBackQuestion()
        asking = .nothing
        view.question = order.question
    }

    /// The rows in the list's own order are not shown meanwhile, or they would start loading.
    mutating func askAtStart(_ question: Question, as origin: Asking) {
        guard !question.isEmpty || !order.question.isEmpty || order.seed != nil else { return }
        order.ask(question, marks: marks.all, then: .goesToTheTop)
        order.showNothing()
        navigation.fit(count: 0, showsJobs: saving != .closed)
        asking = question.isEmpty ? .nothing : origin
    }

    /// For when the marks or the names have changed by no doing of a key.
    mutating func askAgain() {
        // The first answer may not reach as far as the selected row.
        if marks.restoredPosition == nil, navigation.viewport.selected > 0 { marks.restoredPosition = selectedRow }
        order.ask(order.question, marks: marks.all, then: .followsItsRowUnlessFirst)
    }

    /// Returns whether the answer has rows.
    mutating func heed(_ answer: OrderQuestion.Answer) -> Bool {
        if case .refused(let error) = answer.outcome {
            giveUpQuestion(because: error)
            return false
        }
        if answer.isAboutKnownFields, doubtsQuestion {
            asking = .nothing
            view.question = order.question
        }
        if case .whole = answer.outcome, !answer.remarks.isEmpty, answer.remarks != remarksOnQuestion {
            remarksOnQuestion = answer.remarks
            dialogue.message = .warning(answer.remarks.joined(separator: "; "))
        }
        return true
    }

    private mutating func put(_ question: Question, as origin: Asking) {
        let before = order.question
        if !before.condition.isEmpty { lastCondition = before.condition }
        // Whoever moves a threshold, or drops it, is in the middle of those rows and wants to stay there.
        let isAmendment = !before.condition.isEmpty && question.sort == before.sort
        if isAmendment, !question.isEmpty, navigation.viewport.selected > 0 { marks.restoredPosition = selectedRow }
        order.ask(question, marks: marks.all, then: question.isEmpty ? .followsItsRow : .goesToTheTop)
        asking = question.isEmpty ? .nothing : origin
        if !doubtsQuestion { view.question = question }
        searchClock = .idle
        remarksOnQuestion = []
        marks.rangeStart = nil
    }

    private mutating func giveUpQuestion(because error: any Error) {
        let origin = exchange(&asking, with: .nothing)
        // They were meant for its answer.
        dialogue.heldInput = []
        switch (origin, error) {
        case (.onCommandLine, let mistake as BadQuestion):
            refuse(mistake)
        case (.typed(var prompt), is BadQuestion) where dialogue.mode == .browsing:
            prompt.complaint = "\(error)"
            dialogue.mode = .typing(prompt)
            marks.restoredPosition = nil
            order.takeBackQuestion()
        case (.fromMarksFile, _):
            dialogue.message = .error("the saved question was not asked: \(error)")
            askAtStart(options.view.withNothingSaved.question, as: .onCommandLine)
        default:
            dialogue.message = .error("\(error)")
            order.ask(Question(), marks: marks.all, then: .followsItsRow)
        }
    }

    mutating func refuse(_ mistake: BadQuestion) {
        refusal = mistake
        isDone = true
    }
}
