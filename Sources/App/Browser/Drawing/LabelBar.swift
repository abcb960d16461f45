import Catalog
import ScreenBasics
import Support
import Terminal

/// The labels with their keys, and how many rows have each.
struct LabelBar {
    let labels: [String]
    let marks: MarkSet

    func draw(on canvas: inout Canvas, in area: Rect) {
        guard !area.isEmpty else { return }
        // Where there are many, names give way to counts.
        for longestName in [area.width, 8, 3, 1, 0] {
            let line = line(longestName: longestName)
            if line.width <= area.width || longestName == 0 { return canvas.write(line, in: area) }
        }
    }

    private func line(longestName: Int) -> StyledText {
        let parts = zip(1..., labels).map { key, label in
            let style = MarkBadge(label: label, labels: labels).style
            let name = StyledText.clipped(label, style).truncated(to: longestName)
            let count = Format.count(marks.labelled[label]?.count ?? 0)
            return StyledText("\(key) ", .heading) + name + StyledText(" \(count)", .bold)
        }
        // Those of an earlier run that have no key now.
        let others = marks.labelled.filter { !labels.contains($0.key) }.sorted { $0.key < $1.key }.map { label, rows in
            StyledText.clipped(label, .marked).truncated(to: longestName) + " \(Format.count(rows.count))"
        }
        return .joining(parts + others, with: longestName > 3 ? "   " : " ")
    }
}
