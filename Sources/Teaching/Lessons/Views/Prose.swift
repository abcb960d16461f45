import Support
import Terminal

extension StyledText {
    /// Longer lines are tiring to read.
    private static let widestProse: Int = 100

    /// Wrapped, with the later lines indented as far as the label reaches.
    package func paragraph(width: Int, after label: StyledText = "") -> [StyledText] {
        let indent = StyledText("").padded(to: label.width)
        let lines = wrapped(to: min(width, Self.widestProse) - label.width)
        return lines.enumerated().map { number, line in (number == 0 ? label : indent) + line }
    }
}

extension SceneRecord.LogLine {
    var stamp: String { Format.decimal(time, places: 2).padded(to: 6, onLeft: true) + " s  " }

    package func lines(width: Int) -> [StyledText] {
        StyledText(text, wasPrinted ? .busy : .plain).paragraph(width: width, after: StyledText(stamp, .faint))
    }
}
