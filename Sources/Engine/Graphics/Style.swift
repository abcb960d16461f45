package struct Style: Hashable, Sendable {
    package struct Emphasis: OptionSet, Hashable, Sendable {
        package static let bold: Emphasis = Emphasis(rawValue: 1)
        package static let dim: Emphasis = Emphasis(rawValue: 2)
        package static let reverse: Emphasis = Emphasis(rawValue: 4)
        package static let underline: Emphasis = Emphasis(rawValue: 8)

        package let rawValue: UInt8

        package init(rawValue: UInt8) {
            self.rawValue = rawValue
        }
    }

    package var foreground: Color
    package var background: Color
    package var emphasis: Emphasis

    package init(_ foreground: Color = .standard, on background: Color = .standard, _ emphasis: Emphasis = []) {
        self.foreground = foreground
        self.background = background
        self.emphasis = emphasis
    }
}
