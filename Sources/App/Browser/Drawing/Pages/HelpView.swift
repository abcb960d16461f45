import BrowserModel
import Support
import Terminal

/// Every key, in groups, and what there is to know about this terminal and this list.
struct HelpView {
    private static let widest: Int = 76
    /// What the box's frame and margins take.
    private static let frameWidth: Int = 4
    private static let frameHeight: Int = 2
    private static let columnGap: Int = 2
    private static let mostLinesAboutList: Int = 8

    let model: BrowserModel
    let graphicsSummary: String

    var hiddenCount: Int { max(0, lines.count - height) }

    func draw(on canvas: inout Canvas) {
        let lines = lines
        let shown = lines.dropFirst(model.dialogue.scroll.top).prefix(height)
        let title = lines.count > height ? "Keys; j and k scroll this" : "Keys"
        canvas.drawBox(title: title, lines: shown.map { $0.padded(to: width) }, widest: width)
    }

    private var width: Int { max(1, min(Self.widest, model.navigation.screenSize.columns - Self.frameWidth)) }
    private var height: Int { max(0, model.navigation.screenSize.rows - Self.frameHeight) }

    private var lines: [StyledText] {
        (keys + [""] + notes).flatMap { $0.wrapped(to: width) }
    }

    /// In three columns, or in one where they do not fit.
    private var keys: [StyledText] {
        let columns = KeyBinding.columns.map(Self.lines)
        let sideBySide = columns.dropFirst().reduce(columns[0]) { left, right in
            StyledText.sideBySide(left, right, at: (left.map(\.width).max() ?? 0) + Self.columnGap)
        }
        return sideBySide.allSatisfy { $0.width <= width } ? sideBySide : Array(columns.joined(separator: [""]))
    }

    private var notes: [StyledText] {
        var lines = model.options.userKeys.map { StyledText($0.key.name, .heading) + " runs " + .clipped($0.command) }
        lines.append(StyledText("Graphics: ", .faint) + StyledText(graphicsSummary))
        let failures = model.list.failures.map { StyledText($0.description, .bad) }
        let notices = (model.remarksOnQuestion + model.list.notices).map { StyledText($0) }
        for line in (failures + notices).prefix(Self.mostLinesAboutList) {
            lines.append(StyledText("List: ", .faint) + line)
        }
        return lines
    }

    private static func lines(of groups: [KeyBinding.Group]) -> [StyledText] {
        let keyWidth = groups.flatMap(\.bindings).map(\.keyNames.count).max() ?? 0
        let blocks = groups.map { group in
            let entries = group.bindings.map { binding in
                StyledText(binding.keyNames, .heading).padded(to: keyWidth + 1) + StyledText(binding.summary)
            }
            return [StyledText(group.title, .bold)] + entries
        }
        return Array(blocks.joined(separator: [""]))
    }
}
