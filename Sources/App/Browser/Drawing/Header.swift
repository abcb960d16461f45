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
        if case .typing(let prompt) = model.dialogue.mode {
            let typed = line(for: prompt)
            if left.width + typed.width + Self.gap + right.width > area.width {
                left = ""
                right = right.truncated(to: max(0, area.width - typed.width - Self.gap))
            }
            // The end of a long line is where the typing is.
            left += StyledText(cells: typed.cells.suffix(area.width).drop(while: \.isRightHalf))
        } else if model.order.query.isEmpty {
            left += StyledText(title, .bold)
        } else {
            left += StyledText("/", .heading) + StyledText(model.order.searchText + "  ", .bold)
            left += StyledText(title, .faint)
        }
        canvas.write(left: left, right: right, in: area)
    }

    private func line(for prompt: Prompt) -> StyledText {
        let label: String
        switch prompt.purpose {
        case .search: label = "/"
        case .rowNumber: label = "go to row: "
        case .folder: label = "save into: "
        }
        let cursor = StyledText(" ", .badge)
        var line = StyledText(label, .heading) + StyledText(prompt.text, .bold) + cursor
        if prompt.purpose == .folder, prompt.text.isEmpty { line += StyledText(model.saving.suggestedFolder, .faint) }
        return line
    }

    private var summary: StyledText {
        let hasRows = model.list.rows.count > 0
        let markCount = model.marks.rows.count
        var parts: [StyledText] = []
        if hasRows, !model.list.failures.isEmpty { parts.append(StyledText("list incomplete (?)", .bad)) }
        if model.marks.writingFailure != nil { parts.append(StyledText("marks not on disk", .bad)) }
        if markCount > 0 { parts.append(StyledText("\(Format.count(markCount)) marked", .marked)) }
        if model.isSearchSlow {
            parts.append(StyledText("searching…", .busy) + StyledText(" (Esc stops)", .faint))
        } else if hasRows {
            parts.append(position + narrowing)
        }
        if policy != .cancel { parts.append(StyledText("policy: \(policy)", .busy)) }
        if model.looksAhead { parts.append(ahead) }
        let hasRoom = StyledText.joining(parts).width + Self.roomForName <= model.navigation.screenSize.columns
        if model.filter != .none || hasRoom { parts.append(filter) }
        return .joining(parts)
    }

    private var ahead: StyledText {
        StyledText("\(model.lookAhead.screens) ahead") + StyledText(" (A)", .faint)
    }

    private var filter: StyledText {
        let name = model.filter == .none ? "filter: none" : model.filter.rawValue
        let slowed = filterDelay > 0 ? ", slowed \(Format.duration(filterDelay))" : ""
        return StyledText(name) + StyledText("\(slowed) (f)", .faint)
    }

    private var position: StyledText {
        let viewport = model.navigation.viewport
        let total = Format.count(viewport.count) + (model.list.hasEnded ? "" : "+")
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
        if !model.order.query.isEmpty { words += " matching" }
        if model.order.scope != .all { words += " \(model.order.scope.name) rows" }
        if let seed = model.order.seed { words += " shuffled (seed \(seed))" }
        return StyledText(words, .accent)
    }
}
