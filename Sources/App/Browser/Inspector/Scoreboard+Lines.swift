import Graphics
import Requests
import Support
import Terminal

/// The scoreboard as a table: a heading, and a line for each policy that has had a turn.
extension Scoreboard {
    private static let policyWidth: Int = 10
    /// Figures stand at the right of these.
    private static let scrolledWidth: Int = 11
    private static let waitWidth: Int = 14
    private static let bytesWidth: Int = 12
    private static let hungUpWidth: Int = 9
    /// For the words after the wait, which say how many pictures it was for.
    private static let rowCountWidth: Int = 13

    func lines(width: Int) -> [StyledText] {
        let underlined = Style(.cyan, .underline)
        let titles = Self.columns("scrolled", "longest wait", "", "never seen", "hung up")
        let heading = "scoreboard".padded(to: Self.policyWidth) + titles
        return [StyledText(heading.padded(to: width), underlined)] + Policy.allCases.filter(tried.contains).map(line)
    }

    private func line(for shown: Policy) -> StyledText {
        let isCurrent = shown == policy
        let name = StyledText(isCurrent ? "▸ \(shown)" : "  \(shown)", isCurrent ? .bold : .plain)
        let start = name.padded(to: Self.policyWidth)
        guard let score = scores[shown] else {
            return start + StyledText(isCurrent ? "   scroll to measure it" : "   not scrolled", .faint)
        }
        let wait = score.longestWait
        let length = Format.decimal(wait.length, places: 1) + " s"
        let figures = Self.columns(
            Format.count(score.rowsScrolled, "row"), wait.isOver ? length : "over \(length)",
            " for \(Format.count(wait.rowCount, "row"))", Format.bytes(score.bytesNeverSeen),
            Format.count(score.hungUpCount))
        guard isCurrent else { return start + StyledText(figures) }
        // Faint figures are those of its last turn, which the next scroll replaces.
        return start + StyledText(figures, hasScrolledThisTurn ? .bold : .faint)
    }

    private static func columns(
        _ scrolled: String, _ wait: String, _ rowCount: String, _ bytes: String, _ hungUp: String
    ) -> String {
        let cells = [
            scrolled.padded(to: scrolledWidth, onLeft: true), wait.padded(to: waitWidth, onLeft: true),
            rowCount.padded(to: rowCountWidth), bytes.padded(to: bytesWidth, onLeft: true),
            hungUp.padded(to: hungUpWidth, onLeft: true),
        ]
        return cells.joined()
    }
}
