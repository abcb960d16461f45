import Events
import Pipeline
import ScreenBasics
import Support
import Terminal

/// The legend and the live counts: on one line where they fit, otherwise on two.
struct StatusLine {
    /// The legend, the counts after a long fling and the hint for help, side by side.
    static let oneLineWidth: Int = 118

    let activity: Activity
    /// Either of these takes the legend's place.
    let message: StyledText?
    let tally: StyledText?
    /// The last one matters most.
    let hints: [(key: String, meaning: String)]

    func draw(on canvas: inout Canvas, in area: Rect) {
        let help = StyledText.hints(hints)
        let legend = message ?? tally ?? legend
        guard area.height == 1 else {
            canvas.write(left: legend, right: help, in: area.line(0))
            return canvas.write(counts, in: area.line(1))
        }
        if let message, message.width + counts.width + 2 > area.width { return canvas.write(message, in: area) }
        let forms = [
            [legend, counts, help], [legend, counts, .hints(hints.suffix(1))], [legend, counts], [counts, help],
            [counts],
        ]
        let parts = forms.first { StyledText.joining($0, with: "  ").width <= area.width } ?? [counts]
        canvas.write(left: parts[0], right: .joining(Array(parts.dropFirst()), with: "  "), in: area)
    }

    private var legend: StyledText {
        let glyphs = [RowState.new.glyph, RowState.downloaded.glyph, StyledText("●", .good), RowState.failed("").glyph]
        return .joining(
            zip(glyphs, [" new", " downloaded", " filtered", " failed"]).map { $0 + StyledText($1, .faint) }, with: " ")
    }

    private var counts: StyledText {
        var counts = [
            (activity.running(.download), "downloading"), (activity.running(.filter), "filtering"),
            (activity.cancelledCount, "cancelled"),
        ]
        if activity.skippedCount > 0 { counts.append((activity.skippedCount, "skipped")) }
        let parts = counts.map { StyledText("\(Format.count($0)) \($1)", $0 > 0 ? .plain : .faint) }
        return .joining(parts + [StyledText(Format.bytes(activity.bytesReceived))])
    }
}
