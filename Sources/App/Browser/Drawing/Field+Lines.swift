import Catalog
import Foundation
import Graphics
import Support
import Terminal

extension Field {
    /// Shorter than any picture.
    private static let longestDataShown: Int = 200
    private static let mostDigitsRounded: Int = 6
    private static let dataKept: Int = 40
    /// A name is cut to no less, however long its value.
    fileprivate static let shortestName: Int = 4

    /// A `data:` URL is nothing to read, and would hide all that follows it.
    static func readable(_ value: String) -> String {
        guard value.utf8.count > longestDataShown, value.hasPrefix("data:") else { return value }
        return "\(value.prefix(dataKept))… (\(Format.bytes(value.utf8.count)))"
    }

    var inRow: StyledText { .clipped(name + " ", .faint) + shownValue }

    fileprivate var shownValue: StyledText { value.isEmpty ? StyledText("–", .faint) : .clipped(Self.readable(value)) }

    /// The value matters more than its name.
    fileprivate func fitted(to width: Int) -> StyledText {
        let shortestName = min(Self.shortestName, width / 3)
        let shown = rounded(to: width - shortestName - 1) ?? shownValue
        let label = StyledText.clipped(name, .faint).truncated(to: max(shortestName, width - shown.width - 1))
        return (label + " " + shown).truncated(to: width)
    }

    /// For a number that does not fit. Cut short, `1.234567e-05` would read as another.
    private func rounded(to width: Int) -> StyledText? {
        guard value.utf8.count > width, value.contains("."), let number = Double(value) else { return nil }
        let shorter = (1...Self.mostDigitsRounded).reversed().map { String(format: "%.\($0)g", number) }
        return shorter.first { $0.count <= width }.map { StyledText($0) }
    }
}

extension [Field] {
    /// One after another if they fit. Otherwise they share the room, so that a long one hides no other.
    func lines(inRowOf size: CellSize) -> [StyledText] {
        guard size.rows > 0 else { return [] }
        let flowing = StyledText.joining(map(\.inRow)).wrapped(to: size.columns)
        if flowing.count <= size.rows || count == 1 { return flowing.cut(to: size) }
        return lines(inTileOf: size)
    }

    /// Each has a line, or an even share of one.
    func lines(inTileOf size: CellSize) -> [StyledText] {
        guard size.rows > 0, !isEmpty else { return [] }
        let inLine = count.dividedRoundingUp(by: size.rows)
        return stride(from: 0, to: count, by: inLine).map { start in
            let sharing = self[start...].prefix(inLine)
            let width = (size.columns + 2) / sharing.count - 2
            return .joining(sharing.map { $0.fitted(to: width) }, with: "  ")
        }
    }
}
