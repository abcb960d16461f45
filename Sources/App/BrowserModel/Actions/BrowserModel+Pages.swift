import Catalog
import ScreenBasics
import Support

/// The keys of the two pages about one row: its record, and the choice among its fields.
extension BrowserModel {
    /// One for each of the keys 1 to 9.
    private static let mostCandidates: Int = 9

    /// Those fields of the selected row that could be its picture.
    package var candidates: [Field] {
        Array(options.possiblePictures(record ?? []).prefix(Self.mostCandidates))
    }

    mutating func readRecord(_ input: Input) {
        if dialogue.scroll.take(input, linesInPage: navigation.layout.page.height - 1) { return }
        switch input {
        case .key("l"), .key(.right): turnPage(by: 1)
        case .key("h"), .key(.left): turnPage(by: -1)
        case .key("F"): open(.fields(cursor: 0))
        case .key(let key) where key.digit != nil:
            press(key)
            dialogue.scroll = PageScroll()
        case .key(.escape), .key(.enter), .key("R"), .key("q"): dialogue.mode = .browsing
        default: break
        }
    }

    mutating func chooseFields(_ input: Input, cursor: Int) {
        // A burst of keys may have opened the page, with no frame since.
        showFields(of: rowsInView.items)
        let record = record ?? []
        let field = record.dropFirst(cursor).first?.name
        func move(by step: Int) {
            dialogue.mode = .fields(cursor: (cursor + step).clamped(to: 0...max(0, record.count - 1)))
        }
        switch input {
        case .key("j"), .key(.down): move(by: 1)
        case .key("k"), .key(.up): move(by: -1)
        case .key(.pageDown): move(by: navigation.layout.page.height / 2)
        case .key(.pageUp): move(by: -navigation.layout.page.height / 2)
        case .wheel(let notches): move(by: notches)
        case .key("l"), .key(.right): navigation.move(by: 1)
        case .key("h"), .key(.left): navigation.move(by: -1)
        case .key(" "): if let field { toggleShowing(field) }
        case .key("b"): if let field { toggleBeside(field) }
        case .key("p"): if let field { repick(FieldPick(picture: field, name: view.pick.name)) }
        case .key("n"): if let field { repick(FieldPick(picture: view.pick.picture, name: field)) }
        case .key("0"): repick(FieldPick())
        case .key("R"): open(.record)
        case .key(.escape), .key(.enter), .key("F"), .key("q"): dialogue.mode = .browsing
        case .key(let key): if let number = key.digit { pickCandidate(number: number) }
        default: break
        }
    }

    mutating func repick(_ pick: FieldPick) {
        guard pick != view.pick else { return }
        view.pick = pick
        ask(.repick(pick))
    }

    mutating func forgetWhatRowsWere() {
        rowsInView = RowsInView()
        rowsAhead = RowsInView()
        if !order.query.isEmpty || !order.question.isEmpty { askAgain() }
    }

    private mutating func turnPage(by step: Int) {
        navigation.move(by: step)
        dialogue.scroll = PageScroll()
    }

    private mutating func pickCandidate(number: Int) {
        guard let candidate = candidates.dropFirst(number - 1).first else { return }
        repick(FieldPick(picture: candidate.name, name: view.pick.name))
        dialogue.mode = .browsing
    }

    private mutating func toggleShowing(_ field: String) {
        let name = FieldRef.name(ofListed: field)
        let shown = fields.shown.map(\.name)
        view.shownFields = shown.contains(name) ? shown.filter { $0 != name } : shown + [name]
        fields.showsSortField = false
    }

    private mutating func toggleBeside(_ field: String) {
        fields.besideName = fields.beside?.name == field ? nil : FieldRef.name(ofListed: field)
    }
}
