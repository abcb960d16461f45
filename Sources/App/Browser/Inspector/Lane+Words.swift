import Events
import Graphics
import Support
import Terminal

extension Style {
    static let cancelled: Style = Style(.magenta)
    /// What the inspector is there to show.
    static let telling: Style = Style(.magenta, .bold)
}

/// What the timeline writes beside a lane.
extension Lane {
    var bytesAtHangUp: Int { wasHungUp ? progress.held : 0 }

    /// Goes right after the lane's last mark. Most lanes have none.
    var noteOnHangUp: StyledText {
        guard wasHungUp else { return "" }
        return StyledText(" stopped \(progress.point)", bytesAtHangUp > 0 ? .telling : .faint)
    }

    /// How it ended, or how it is getting on.
    var ending: StyledText {
        if isFlagged, isRunning { return StyledText("cancelled, runs on", .busy) + StyledText(" " + percentage) }
        if outcome == .finishedDespiteCancel { return state }
        if isAhead { return state + StyledText(", ahead", .accent) }
        return isInView ? state : state + StyledText(", gone", .faint)
    }

    private var state: StyledText {
        switch outcome {
        case .finished: StyledText("done", .good)
        case .finishedDespiteCancel: StyledText("cancelled, ran to end", .busy)
        case .cancelled where spans[.download]?.outcome == .finished: StyledText("filter cancelled", .cancelled)
        case .cancelled: StyledText("cancelled", .cancelled)
        case .failed: StyledText("failed", .bad)
        case nil where isRunning(.download): StyledText(progress.fraction.map(Format.percent) ?? "running")
        case nil where isRunning(.filter): "filtering"
        case nil: StyledText("waiting", .faint)
        }
    }

    private var percentage: String {
        guard isRunning(.download), let fraction = progress.fraction else { return "" }
        return Format.percent(fraction)
    }
}
