import ScreenBasics
import Support
import Terminal

extension Browser {
    func drawHeader(on canvas: inout Canvas, in area: Rect) {
        var left = StyledText("inview", .heading) + "  "
        var right = summary
        if case .typing(let prompt) = mode {
            let suggestion = prompt.purpose == .folder && prompt.text.isEmpty ? defaultSaveFolder : ""
            let typed =
                StyledText(prompt.purpose.rawValue, .heading) + StyledText(prompt.text, .bold) + StyledText(" ", .badge)
                + StyledText(suggestion, .faint)
            if left.width + typed.width + right.width + 2 > area.width {
                (left, right) = ("", right.truncated(to: max(0, area.width - typed.width - 2)))
            }
            left += StyledText(cells: typed.cells.suffix(area.width).drop(while: \.isRightHalf))
        } else {
            if !order.query.isEmpty { left += StyledText("/", .heading) + StyledText(order.searchText + "  ", .bold) }
            left += StyledText(settings.title, order.query.isEmpty ? .bold : .faint)
        }
        canvas.write(left: left, right: right, in: area)
    }

    private var summary: StyledText {
        var parts: [StyledText] = []
        if !list.failures.isEmpty, list.rows.count > 0 { parts.append(StyledText("list incomplete (?)", .bad)) }
        if !marking.rows.isEmpty { parts.append(StyledText("\(Format.count(marking.rows.count)) marked", .marked)) }
        if list.rows.count > 0 { parts.append(position) }
        if pipeline.scheduler.policy != .cancel {
            parts.append(StyledText("policy: \(pipeline.scheduler.policy)", .busy))
        }
        // On a narrow screen, the source and the search matter more than the lack of a filter.
        if filter == .none, StyledText.joining(parts).width + 50 > screenSize.columns { return .joining(parts) }
        let delay = settings.pipeline.filterDelay
        let slowed = delay > 0 ? ", slowed \(Format.duration(delay))" : ""
        parts.append(
            StyledText(filter == .none ? "filter: none" : filter.rawValue) + StyledText("\(slowed) (f)", .faint))
        return .joining(parts)
    }

    private var position: StyledText {
        let shown =
            arrangement.isFullScreen
            ? [viewport.selected + 1] : [viewport.visible.lowerBound + 1, viewport.visible.upperBound]
        let range = viewport.count == 0 ? "" : shown.map(Format.count).joined(separator: "–") + " of "
        let kinds = [
            order.query.isEmpty ? nil : "matching", order.scope == .all ? nil : "\(order.scope) rows",
            order.seed.map { "shuffled (seed \($0))" },
        ]
        return StyledText(range + Format.count(viewport.count) + (list.isLoading ? "+" : ""))
            + StyledText(kinds.compactMap { $0.map { " " + $0 } }.joined(), .accent)
    }
}
