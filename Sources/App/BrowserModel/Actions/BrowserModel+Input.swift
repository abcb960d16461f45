import ScreenBasics

/// What an input means, given what is open.
extension BrowserModel {
    mutating func handle(_ input: Input) {
        guard !isDone, !holdIfNeeded(input) else { return }
        dialogue.message = nil
        marks.mayRestorePosition = false
        if !order.question.isEmpty { marks.restoredPosition = nil }
        destination = nil
        switch (dialogue.mode, input) {
        case (_, .pasteStalled): dialogue.message = .warning("waiting for the rest of a paste; Esc ends it")
        case (.browsing, .key(let key)): press(key)
        case (.browsing, .click(let x, let y)): navigation.click(x: x, y: y)
        case (.browsing, .wheel(let notches)) where zoom.isOn: move(down: notches)
        case (.browsing, .wheel(let notches)): navigation.turnWheel(notches: notches)
        case (.typing(let prompt), _): type(input, into: prompt)
        case (.asking(let question), .key(let key)): answer(question, with: key)
        case (.help, _): readHelp(input)
        case (.record, _): readRecord(input)
        case (.fields(let cursor), _): chooseFields(input, cursor: cursor)
        default: break
        }
    }

    mutating func open(_ page: Dialogue.Mode) {
        guard selectedRow != nil || !page.isAboutOneRow else { return }
        dialogue.mode = page
        dialogue.scroll = PageScroll()
    }

    /// Undoes the innermost thing that is open.
    mutating func stepBack() {
        if range != nil {
            marks.rangeStart = nil
        } else if zoom.isOn {
            zoom.leave()
        } else if navigation.arrangement.isFullScreen {
            navigation.arrangement.isFullScreen = false
        } else if case .over = saving {
            saving = .closed
            ask(.closeSave)
        } else if !order.query.isEmpty {
            order.search(for: "")
        } else if order.scope == .all, !order.question.condition.isEmpty {
            clearCondition()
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

    /// Any key that does not scroll it closes it.
    private mutating func readHelp(_ input: Input) {
        let page = navigation.layout.page.height
        if dialogue.scroll.hiddenCount > 0, dialogue.scroll.take(input, linesInPage: page) { return }
        if case .wheel = input { return }
        if input == .key(.redraw) { return }
        dialogue.mode = .browsing
    }

    mutating func press(_ key: Key) {
        if list.fatalFailure != nil {
            answerFailedList(with: key)
        } else if let own = options.userKeys.first(where: { $0.key == key }) {
            run(own)
        } else if let binding = KeyBinding.all.first(where: { $0.keys.contains(key) }) {
            binding.perform(&self, key)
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
        if prompt.purpose == .condition, input == .key(.up) { prompt.replaceText(with: lastCondition) }
        let isLast = input == .key(.enter) || input == .key(.escape)
        dialogue.mode = isLast ? .browsing : .typing(prompt)
        switch (prompt.purpose, input) {
        case (.search, .key(.escape)): order.search(for: "")
        case (.search, .key(.down)): navigation.move(lines: 1)
        case (.search, .key(.up)): navigation.move(lines: -1)
        case (.search, _): order.search(for: prompt.text)
        case (.rowNumber, .key(.enter)): jump(toRowNumber: prompt.text)
        case (.condition, .key(.enter)), (.sort, .key(.enter)): ask(typedIn: prompt)
        case (.folder, .key(.enter)): beginSaving(into: prompt.text)
        default: break
        }
    }

    private mutating func answer(_ question: Confirmation, with key: Key) {
        switch (question, key) {
        case (.restoreMarks, "y"):
            ask(.restoreOfferedMarks)
            marks.mayRestorePosition = true
            marks.isRestoring = true
        case (.restoreMarks, "D"): ask(.discardOfferedMarks)
        case (.restoreMarks, "q"), (.quitWhileSaving, "y"): isDone = true
        case (.runOnMarked(let userKey, _), "y"):
            let rows = takePickedRows()
            ask(.run(userKey, rows: rows))
        case (.runOnMarked(let userKey, _), "s"):
            if let selectedRow { ask(.run(userKey, rows: [selectedRow])) }
        case (_, "n"), (_, .escape): break
        default: return
        }
        dialogue.mode = .browsing
    }
}
