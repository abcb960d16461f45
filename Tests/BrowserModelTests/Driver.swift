import BrowserModel
import Catalog
import Graphics
import Requests
import ScreenBasics

@testable import Fixtures

/// Plays the shell's part, with no threads and no terminal. The screen is 120×40, which shows twelve rows.
struct Driver {
    private(set) var model: BrowserModel
    /// All that was asked of the world, but for what each frame asks.
    private(set) var effects: [Effect] = []
    private(set) var requests: [PictureRequest] = []
    private(set) var ahead = AheadRequests.nothing
    private(set) var rowsBeingFetched: [RowIndex] = []
    private(set) var fieldsBeingFetched: [FieldRequest] = []
    private(set) var kept: [MarksUpdate] = []
    /// Searches that have not been answered.
    var questions: [OrderQuestion] = []
    var answersAtOnce = true
    var tally = Tally(loaded: RowSet(), failed: RowSet())

    init(rows: FakeRows = FakeRows(count: 100), hasEnded: Bool = true, _ options: BrowserModel.Options = .init()) {
        model = BrowserModel(options: options)
        resize(columns: 120, rows: 40)
        read(rows, hasEnded: hasEnded)
    }

    /// Counted from 1, as on screen.
    var shown: [Int] { model.rowsInView.items.map { $0.index + 1 } }
    var selected: Int? { model.selectedRow.map { $0 + 1 } }
    var marked: [Int] { model.marks.rows.map { $0 + 1 } }
    var thumbnails: [Int] { requests.filter { $0.key.purpose == .thumbnail }.map { $0.key.row + 1 } }

    mutating func resize(columns: Int, rows: Int) {
        happen(.screenMeasured(CellSize(columns: columns, rows: rows), Display(colors: .direct, isUnicode: true)))
    }

    mutating func read(_ rows: FakeRows, hasEnded: Bool = true) {
        var progress = ListProgress()
        progress.rows = rows
        progress.hasEnded = hasEnded
        happen(.listChanged(progress))
    }

    /// One burst of keys, and then a frame.
    mutating func type(_ text: String) {
        let named: [Unicode.Scalar: Key] = ["\r": .enter, "\t": .tab, "\u{1B}": .escape]
        for scalar in text.unicodeScalars { send(.input(.key(named[scalar] ?? .character(scalar)))) }
        send(.caughtUp)
    }

    mutating func press(_ key: Key) {
        happen(.input(.key(key)))
    }

    mutating func happen(_ event: BrowserEvent) {
        send(event)
        send(.caughtUp)
    }

    mutating func answer(_ question: OrderQuestion) {
        let answer = (try? question.answer {}) ?? question.emptyAnswer
        send(.orderFound(answer))
    }

    private mutating func send(_ event: BrowserEvent) {
        for effect in model.update(event) {
            switch effect {
            case .show(let latest, let latestAhead):
                requests = latest
                ahead = latestAhead
            case .fetchRows(let latest): rowsBeingFetched = latest
            case .fetchFields(let latest): fieldsBeingFetched = latest
            case .keepMarks(let marks): kept.append(marks)
            case .search(let question) where answersAtOnce: answer(question)
            case .search(let question): questions.append(question)
            case .takeTally: send(.tallied(tally))
            case .replay(let input): send(.input(input))
            default: effects.append(effect)
            }
        }
    }
}

extension Driver {
    var effectNames: [String] {
        effects.map { effect in
            switch effect {
            case .startSave(let folder, let rows): "save \(rows.map { $0 + 1 }) into \(folder)"
            case .retry(let keys): "retry \(keys.count)"
            case .copy(let text): "copy \(text)"
            case .open(let row, _): "open \(row.name)"
            default: "\(effect)"
            }
        }
    }
}
