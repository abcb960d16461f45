import Graphics

extension Style {
    // Only the terminal's own colours, so that they suit its theme.
    package static let plain: Style = Style()
    package static let bold: Style = Style(.standard, .bold)
    package static let faint: Style = Style(.standard, .dim)
    package static let accent: Style = Style(.cyan)
    package static let heading: Style = Style(.cyan, .bold)
    package static let badge: Style = Style(.standard, [.reverse, .bold])
    package static let good: Style = Style(.green)
    package static let busy: Style = Style(.yellow)
    package static let bad: Style = Style(.red)
    package static let marked: Style = Style(.magenta, .bold)
}
