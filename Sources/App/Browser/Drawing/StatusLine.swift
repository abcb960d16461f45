import BrowserModel
import Catalog
import Events
import Requests
import ScreenBasics
import Support
import Terminal

/// The legend and the live counts: on one line where they fit, otherwise on two.
struct StatusLine {
    /// What a look at shuffled rows says about the whole list.
    struct Sample {
        let tally: Tally
        let marks: RowSet

        var summary: String {
            let seen = tally.seen
            func share(of rows: RowSet) -> String {
                Format.percent(Double(seen.intersection(rows).count) / Double(max(1, seen.count)))
            }
            return "\(Format.count(seen.count)) seen · \(share(of: tally.failed)) failed · \(share(of: marks)) marked"
        }
    }

    private static let gap: StyledText = "  "

    let activity: Activity
    /// Any of these three takes the legend's place.
    let message: Message?
    var keys: [(key: String, meaning: String)] = []
    let sample: Sample?
    /// The last one matters most.
    let hints: [(key: String, meaning: String)]

    func draw(on canvas: inout Canvas, in area: Rect) {
        if area.height == 1 {
            drawOnOneLine(on: &canvas, in: area)
        } else {
            canvas.write(left: lead, right: .hints(hints), in: area.line(0))
            canvas.write(counts, in: area.line(1))
        }
    }

    private func drawOnOneLine(on canvas: inout Canvas, in area: Rect) {
        func fits(_ parts: [StyledText]) -> Bool { StyledText.joining(parts, with: Self.gap).width <= area.width }
        let lead = lead
        let counts = counts
        if message != nil || !keys.isEmpty, !fits([lead, counts]) {
            canvas.write(lead, in: area)
            return
        }
        let allHints = StyledText.hints(hints)
        let lastHint = StyledText.hints(hints.suffix(1))
        let fullestFirst = [[lead, counts, allHints], [lead, counts, lastHint], [lead, counts], [counts, allHints]]
        let parts = fullestFirst.first(where: fits) ?? [counts]
        canvas.write(left: parts[0], right: .joining(Array(parts.dropFirst()), with: Self.gap), in: area)
    }

    private var lead: StyledText {
        switch message {
        case .remark(let text): return StyledText(text)
        case .warning(let text): return StyledText(text, .busy)
        case .error(let text): return StyledText(text, .bad)
        case .saveEnded(let status): return status.summary
        case nil: break
        }
        if !keys.isEmpty { return .hints(keys) }
        if let sample { return StyledText(sample.summary, .bold) }
        return .joining(Glyph.allCases.map { $0.symbol + StyledText(" " + $0.rawValue, .faint) }, with: " ")
    }

    private var counts: StyledText {
        func count(_ number: Int, _ word: String) -> StyledText {
            StyledText("\(Format.count(number)) \(word)", number > 0 ? .plain : .faint)
        }
        var parts = [
            count(activity.running(.download), "downloading"), count(activity.running(.filter), "filtering"),
            count(activity.cancelledCount, "cancelled"),
        ]
        if activity.skippedCount > 0 { parts.append(count(activity.skippedCount, "skipped")) }
        parts.append(StyledText(Format.bytes(activity.bytesReceived)))
        return .joining(parts)
    }
}
