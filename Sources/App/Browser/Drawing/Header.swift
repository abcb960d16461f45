import BrowserModel
import Requests
import ScreenBasics
import Support
import Terminal

/// The top line: the list's name or what is being typed, and where in the list we are.
struct Header {
    /// What the name and the search should have before the lack of a filter is worth mentioning.
    private static let roomForName: Int = 50
    private static let gap: Int = 2

    let model: BrowserModel
    let title: String
    let policy: Policy
    let filterDelay: Seconds

    func draw(on canvas: inout Canvas, in area: Rect) {
        var left = StyledText("inview", .heading) + "  "
        var right = summary
        let asked = asked
        if case .typing(let prompt) = model.dialogue.mode {
            let (typed, cursorEnd) = line(for: prompt)
            if left.width + typed.width + Self.gap + right.width > area.width {
                left = ""
                right = right.truncated(to: max(0, area.width - typed.width - Self.gap))
            }
            // A long line is shown around where the typing is.
            left += StyledText(cells: typed.cells.dropFirst(max(0, cursorEnd - area.width)).drop(while: \.isRightHalf))
        } else if asked.isEmpty {
            left += StyledText(title, .bold)
        } else {
            if left.width + StyledText.joining(asked).width + Self.gap + right.width > area.width { left = "" }
            left += .joining(asked) + "  "
            let room = area.width - left.width - Self.gap - right.width
            left = room > Self.gap ? left + StyledText(title, .faint) : StyledText(cells: left.cells.dropLast(Self.gap))
        }
        canvas.write(left: left, right: right, in: area)
    }

    private var asked: [StyledText] {
        func part(_ word: String, _ text: String) -> StyledText { StyledText(word, .heading) + .clipped(text, .bold) }
        let question = model.order.question
        var parts: [StyledText] = []
        if !model.order.query.isEmpty { parts.append(part("/", model.order.searchText)) }
        if !question.condition.isEmpty { parts.append(part("where ", question.condition)) }
        if let sort = question.sort { parts.append(part("sort ", sort.text)) }
        if let picture = model.view.pick.picture { parts.append(part("picture ", picture)) }
        return parts
    }

    private func line(for prompt: Prompt) -> (text: StyledText, cursorEnd: Int) {
        let label: String
        var example = ""
        switch prompt.purpose {
        case .search: label = "/"
        case .rowNumber: label = "go to row: "
        case .folder:
            label = "save into: "
            example = model.saving.suggestedFolder
        case .condition:
            label = "where "
            example = "such as width < 64 and label = 'cat'"
        case .sort:
            label = "sort by: "
            example = "FIELD or FIELD:desc"
        }
        let cursor = StyledText(String(prompt.after.first ?? " "), .badge)
        let start = StyledText(label, .heading) + StyledText(prompt.before, .bold) + cursor
        let rest =
            prompt.text.isEmpty ? StyledText(example, .faint) : StyledText(String(prompt.after.dropFirst()), .bold)
        return (start + rest, start.width)
    }

    private var summary: StyledText {
        let hasRows = model.list.rows.count > 0
        let markCount = model.marks.rows.count
        var parts: [StyledText] = []
        if hasRows, !model.list.failures.isEmpty { parts.append(StyledText("list incomplete (?)", .bad)) }
        if model.marks.writingFailure != nil { parts.append(StyledText("marks not on disk", .bad)) }
        if markCount > 0 { parts.append(StyledText("\(Format.count(markCount)) marked", .marked)) }
        let isBusy = model.isSearchSlow && model.holdsInput
        if hasRows, !(isBusy && model.order.isOutdated) { parts.append(position + narrowing) }
        if isBusy {
            parts.append(
                StyledText(progress, .busy)
                    + StyledText(model.areKeysWaiting ? " (keys wait; Esc stops)" : " (Esc stops)", .faint))
        }
        if policy != .cancel { parts.append(StyledText("policy: \(policy)", .busy)) }
        if model.looksAhead { parts.append(ahead) }
        let leftWidth = Self.roomForName + StyledText.joining(asked).width
        let hasRoom = StyledText.joining(parts).width + leftWidth <= model.navigation.screenSize.columns
        if model.filter != .none || hasRoom { parts.append(filter) }
        return .joining(parts)
    }

    private var progress: String {
        guard !model.order.question.isEmpty else { return "searching…" }
        return "searching… " + Format.percent(Double(model.order.coveredCount) / Double(max(1, model.list.rows.count)))
    }

    private var ahead: StyledText {
        StyledText("\(model.lookAhead.screens) ahead") + StyledText(" (A)", .faint)
    }

    private var filter: StyledText {
        let name = model.filter == .none ? "colour filter: none" : model.filter.rawValue
        let slowed = filterDelay > 0 ? ", slowed \(Format.duration(filterDelay))" : ""
        return StyledText(name) + StyledText("\(slowed) (f)", .faint)
    }

    private var position: StyledText {
        let viewport = model.navigation.viewport
        let hasMoreToFind = !model.order.question.isEmpty && model.order.isSearching
        let total = Format.count(viewport.count) + (model.list.hasEnded && !hasMoreToFind ? "" : "+")
        if viewport.count == 0 { return StyledText(total) }
        if model.navigation.arrangement.isFullScreen {
            return StyledText("\(Format.count(viewport.selected + 1)) of \(total)")
        }
        let first = Format.count(viewport.visible.lowerBound + 1)
        let last = Format.count(viewport.visible.upperBound)
        return StyledText("\(first)–\(last) of \(total)")
    }

    private var narrowing: StyledText {
        var words = ""
        if !model.order.query.isEmpty || !model.order.question.condition.isEmpty { words += " matching" }
        if model.order.scope != .all { words += " \(model.order.scope.name) rows" }
        if let seed = model.order.seed { words += " shuffled (seed \(seed))" }
        return StyledText(words, .accent)
    }
}
