import BrowserModel
import Support

/// What the status line says, given what is open.
extension BrowserView {
    /// Of a field that is offered for completion.
    private static let longestName: Int = 60

    var statusLine: StatusLine {
        var sample: StatusLine.Sample?
        if model.order.seed != nil { sample = StatusLine.Sample(tally: pipeline.tally, marks: model.marks.rows) }
        return StatusLine(
            activity: pipeline.activity, message: model.dialogue.message, keys: keysOfMode, sample: sample, hints: hints
        )
    }

    /// Where the usual keys do not hold, or mean more.
    private var keysOfMode: [(key: String, meaning: String)] {
        switch model.dialogue.mode {
        case .record: return [("j k", "scroll"), ("h l", "previous, next row"), ("F", "choose fields")]
        case .fields:
            let count = model.candidates.count
            let picture = (count > 1 ? "1–\(count) p" : "p", "picture")
            return [picture, ("n", "name"), ("b", "beside"), ("Space", "show"), ("0", "as it was")]
        case .typing(let prompt):
            let names = prompt.suggestions.prefix(model.navigation.screenSize.columns).map {
                $0.prefix(Self.longestName)
            }
            return names.isEmpty ? [] : [("Tab", names.joined(separator: "  "))]
        case .browsing, .help, .asking:
            guard let range = model.range else { return keysOfFullScreen }
            let keys = model.view.labels.isEmpty ? "Space" : "Space 1–\(model.view.labels.count)"
            return [(keys, "mark \(Format.count(range.count, "row"))"), ("0", "unmark"), ("Esc", "cancel")]
        }
    }

    private var keysOfFullScreen: [(key: String, meaning: String)] {
        if model.zoom.isOn { return [("h j k l", "pan"), ("+ -", "zoom")] }
        // A sample's tally has that place.
        guard arrangement.isFullScreen, model.order.seed == nil else { return [] }
        return [("h l", "previous, next"), ("+", "zoom")]
    }

    private var hints: [(key: String, meaning: String)] {
        if case .typing(let prompt) = model.dialogue.mode {
            return [("Esc", "cancel"), ("Enter", prompt.purpose == .search ? "keep" : "go")]
        }
        if model.dialogue.mode.isAboutOneRow { return [("Esc", "back")] }
        if arrangement.isFullScreen { return [("Esc", model.zoom.isOn ? "fit" : "back")] }
        if arrangement.showsInspector { return [("p", "policy"), ("z", "freeze"), ("?", "help")] }
        if !model.navigation.layout.scoreboard.isEmpty { return [("p", "policy"), ("i", "inspector"), ("?", "help")] }
        if model.options.isDemo { return [("i", "inspector"), ("?", "help")] }
        return [("?", "help")]
    }
}
