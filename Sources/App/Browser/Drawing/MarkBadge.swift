import Catalog
import Graphics
import Terminal

/// How a mark looks: its label in words, and a colour to go with them.
struct MarkBadge {
    /// The first three suit "keep, reject, unsure". Cyan is the selection's.
    private static let colours: [Color] = [.green, .red, .yellow, .blue]

    let label: String?
    private let colour: Color

    /// A mark without a label, or with one that has no key, is magenta.
    init(label: String?, labels: [String]) {
        self.label = label
        colour = label.flatMap(labels.firstIndex).map { Self.colours[$0 % Self.colours.count] } ?? .magenta
    }

    /// Nil for a row that is not marked.
    init?(of row: RowIndex, in marks: MarkSet, labels: [String]) {
        guard marks.rows.contains(row) else { return nil }
        self.init(label: marks.label(of: row), labels: labels)
    }

    var text: String { label.map { "✓ \($0) · " } ?? "✓ " }

    /// Reversed, so that it is a bar without colours too.
    var style: Style { Style(colour, [.reverse, .bold]) }

    /// The text as a bar of this width.
    func bar(_ text: StyledText, width: Int) -> StyledText {
        var bar = text.truncated(to: width).padded(to: width)
        // The words that a search has found stand out from the bar, as they do from plain text.
        for index in bar.cells.indices { bar.cells[index].style = bar.cells[index].style == .badge ? .bold : style }
        return bar
    }
}
