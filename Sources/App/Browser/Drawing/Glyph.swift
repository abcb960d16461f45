import Pipeline
import Terminal

/// The sign before a row's name. The legend calls each by its case's name.
enum Glyph: String, CaseIterable {
    case new, downloaded, filtered, failed

    init(_ state: RowState) {
        switch state {
        case .new: self = .new
        case .downloaded: self = .downloaded
        case .filtered: self = .filtered
        case .failed: self = .failed
        }
    }

    var symbol: StyledText {
        switch self {
        case .new: StyledText("○", .faint)
        case .downloaded: StyledText("◐", .busy)
        case .filtered: StyledText("●", .good)
        case .failed: StyledText("✗", .bad)
        }
    }
}
