import ScreenBasics

/// What an input means, given what is open.
extension BrowserModel {
    mutating func handle(_ input: Input) {
        guard !isDone else { return }
        if dialogue.mode == .browsing, order.isSearching {
            holdUntilSearchEnds(input)
            return
        }
        dialogue.message = nil
        marks.mayRestorePosition = false
        destination = nil
        switch (dialogue.mode, input) {
        case (_, .pasteStalled): dialogue.message = .warning("waiting for the rest of a paste; Esc ends it")
        case (.browsing, .key(let key)): press(key)
        case (.browsing, .click(let x, let y)): navigation.click(x: x, y: y)
        case (.browsing, .wheel(let notches)): navigation.turnWheel(notches: notches)
        case (.typing(let prompt), _): type(input, into: prompt)
        case (.asking(let question), .key(let key)): answer(question, with: key)
        case (.help, .key), (.help, .click): dialogue.mode = .browsing
        default: break
        }
    }

    mutating func releaseHeldInput() {
        guard !order.isSearching else { return }
        for input in dialogue.heldInput { ask(.replay(input)) }
        dialogue.heldInput = []
    }

    /// Undoes the innermost thing that is open.
    mutating func stepBack() {
        if navigation.arrangement.isFullScreen {
            navigation.arrangement.isFullScreen = false
        } else if case .over = saving {
            saving = .closed
            ask(.closeSave)
        } else if !order.query.isEmpty {
            order.search(for: "")
        } else {
            order.narrow(to: .all)
        }
    }

    mutating func quit() {
        if saving.isRunning {
            dialogue.mode = .asking(.quitWhileSaving)
        } else {
            isDone = true
        }
    }

    /// Nobody has to wait for a slow search in order to stop it, or to leave.
    private mutating func holdUntilSearchEnds(_ input: Input) {
        if isSearchSlow, input == .key(.escape) {
            dialogue.heldInput = []
            order.search(for: "")
        } else if isSearchSlow, input == .key("q"), dialogue.heldInput.isEmpty {
            quit()
        } else {
            dialogue.heldInput.append(input)
        }
    }

    private mutating func press(_ key: Key) {
        if list.fatalFailure != nil {
            answerFailedList(with: key)
        } else if let binding = KeyBinding.all.first(where: { $0.keys.contains(key) }) {
            binding.perform(&self)
        }
    }

    private mutating func answerFailedList(with key: Key) {
        switch key {
        case "r":
            list = ListProgress()
            ask(.reloadList)
        case "q": isDone = true
        default: break
        }
    }

    private mutating func type(_ input: Input, into before: Prompt) {
        var prompt = before
        prompt.edit(input)
        let isLast = input == .key(.enter) || input == .key(.escape)
        dialogue.mode = isLast ? .browsing : .typing(prompt)
        switch (prompt.purpose, input) {
        case (.search, .key(.escape)): order.search(for: "")
        case (.search, .key(.down)): navigation.move(lines: 1)
        case (.search, .key(.up)): navigation.move(lines: -1)
        case (.search, _): order.search(for: prompt.text)
        case (.rowNumber, .key(.enter)): jump(toRowNumber: prompt.text)
        case (.folder, .key(.enter)): beginSaving(into: prompt.text)
        default: break
        }
    }

    private mutating func answer(_ question: Question, with key: Key) {
        switch (question, key) {
        case (.restoreMarks, "y"):
            ask(.restoreOfferedMarks)
            marks.mayRestorePosition = true
        case (.restoreMarks, "D"): ask(.discardOfferedMarks)
        case (.restoreMarks, "q"), (.quitWhileSaving, "y"): isDone = true
        case (_, "n"), (_, .escape): break
        default: return
        }
        dialogue.mode = .browsing
    }
}
