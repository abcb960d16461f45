import Checking
import Graphics
import Support
import Terminal

/// A sign on a timeline, and its words in the legend.
struct Mark {
    static let cancel: Mark = Mark(glyph: StyledText("┊", .bold), meaning: "cancel")
    static let all: [(doing: Doing, mark: Mark)] = [
        (.waiting, Mark(glyph: StyledText("·", .faint), meaning: "waits")),
        (.downloading, Mark(glyph: StyledText("━", .accent), meaning: "downloads")),
        (.running, Mark(glyph: StyledText("▒", .busy), meaning: "runs")),
        (.blocked, Mark(glyph: StyledText("█", .bad), meaning: "holds a thread")),
        (.done, Mark(glyph: StyledText("✓", .good), meaning: "ends")),
        (.hungUp, Mark(glyph: StyledText("✗", .marked), meaning: "hangs up")),
        (.wentWrong, Mark(glyph: StyledText("!", Style(.red, .bold)), meaning: "goes wrong")),
    ]

    let glyph: StyledText
    let meaning: String

    static func glyph(of doing: Doing) -> StyledText {
        all.first { $0.doing == doing }?.mark.glyph ?? " "
    }
}

/// One lane of one scene, a cell for each slice of time.
struct Track {
    private var cells: [StyledText]
    private let scale: TimeScale

    init(of name: String, in column: Timelines.Column, on scale: TimeScale) {
        self.scale = scale
        cells = Array(repeating: " ", count: scale.width)
        let lane = column.scene.lanes.first { $0.name == name } ?? SceneRecord.Lane(name: name)
        let ends = lane.changes.dropFirst().map(\.time) + [column.end]
        for (change, end) in zip(lane.changes, ends) where !change.doing.isMomentary {
            fill(with: change.doing, from: change.time, to: end)
        }
        let cancels = column.scene.cancels + lane.cancels
        for time in cancels { put(Mark.cancel.glyph, at: scale.cell(at: time)) }
        for change in lane.changes {
            var cell = scale.cell(at: change.time)
            // In a cancel's own slice, it is drawn on the side where it belongs.
            if let cancel = cancels.first(where: { scale.cell(at: $0) == cell }) {
                cell += cancel <= change.time ? 1 : -1
            }
            if change.doing.isMomentary { put(Mark.glyph(of: change.doing), at: cell) }
            if let words = change.doing.words { write(words, at: cell) }
        }
    }

    var text: StyledText { .joining(cells, with: "") }

    private mutating func fill(with doing: Doing, from start: Seconds, to end: Seconds) {
        var glyph = Mark.glyph(of: doing)
        if doing.words != nil { glyph = StyledText("─", .faint) }
        for cell in cells.indices where (start..<max(start, end)).contains(scale.middle(of: cell)) {
            cells[cell] = glyph
        }
    }

    private mutating func write(_ words: StyledText, at first: Int) {
        for (cell, letter) in zip(first..., words.cells) { put(StyledText(cells: [letter]), at: cell) }
    }

    private mutating func put(_ glyph: StyledText, at cell: Int) {
        if cells.indices.contains(cell) { cells[cell] = glyph }
    }
}

extension Doing {
    fileprivate var isMomentary: Bool { self == .done || self == .hungUp || self == .wentWrong }

    fileprivate var words: StyledText? {
        switch self {
        case .showing(let words): StyledText(words, .bold)
        case .wronglyShowing(let words): StyledText(words + "!", Style(.red, .bold))
        default: nil
        }
    }
}
