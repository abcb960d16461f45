import BrowserModel
import Catalog
import ScreenBasics
import Support
import Terminal

/// All that the list says of one row, to be scrolled through. It is wrapped once, and not for each frame.
struct RecordPage {
    struct Content: Equatable {
        let index: RowIndex
        let fields: [Field]
        let isComplete: Bool
        let width: Int

        /// Nil without a selected row.
        init?(of model: BrowserModel) {
            guard let item = model.selectedItem else { return nil }
            var own: [Field] = []
            if case .here(let row) = item.content {
                own = [Field(name: "name", value: row.name), Field(name: "url", value: row.address)]
            }
            if let mark = model.marks.all.text(of: item.index) { own.append(Field(name: "mark", value: mark)) }
            let listed = (model.record ?? []).map { Field(name: FieldRef.name(ofListed: $0.name), value: $0.value) }
            index = item.index
            // A field that the name or the address came from is there under its own name.
            fields =
                own.filter { field in field.name == "mark" || !listed.contains { $0.value == field.value } } + listed
            isComplete = model.record != nil
            width = model.navigation.layout.page.width
        }
    }

    /// In characters, for all values together: a long novel. Each takes a cell of memory.
    private static let longestRecord: Int = 1_000_000
    /// Past that limit, a value still gets this many.
    private static let shortestValue: Int = 200

    let content: Content
    private var lines: [StyledText] = []

    init(_ content: Content) {
        self.content = content
        let widestLabel = content.width / 3
        let names = content.fields.map { StyledText.clipped($0.name).width }
        let labelWidth = 2 + (names.filter { $0 + 2 <= widestLabel }.max() ?? 0)
        var room = Self.longestRecord
        for (field, nameWidth) in zip(content.fields, names) {
            let value = Self.value(of: field, within: &room)
            let paragraphs = value.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
            let wrapped = paragraphs.flatMap { StyledText(String($0)).wrapped(to: content.width - labelWidth) }
            // A name that is too long for the margin has lines of its own.
            let fits = nameWidth < labelWidth
            if !fits { lines += StyledText.clipped(field.name, .faint).wrapped(to: content.width) }
            lines += wrapped.labelled(fits ? field.name : "", width: labelWidth)
        }
        if !content.isComplete { lines.append(StyledText("waiting for the list", .faint)) }
    }

    func hiddenCount(in area: Rect) -> Int { max(0, lines.count - (area.height - 1)) }

    func draw(on canvas: inout Canvas, in area: Rect, top: Int) {
        let body = area.inset(top: 1)
        let shown = lines.dropFirst(top).prefix(body.height)
        var place: StyledText = ""
        if shown.count < lines.count {
            let arrow = shown.endIndex < lines.count ? " ↓" : ""
            let range = "\(Format.count(shown.startIndex + 1))–\(Format.count(shown.endIndex))"
            place = StyledText("lines \(range) of \(Format.count(lines.count))\(arrow)", .accent)
        }
        canvas.write(left: StyledText("Row \(Format.count(content.index + 1))", .heading), right: place, in: area)
        canvas.write(Array(shown), in: body)
    }

    private static func value(of field: Field, within room: inout Int) -> String {
        let value = Field.readable(field.value)
        let kept = String(value.unicodeScalars.prefix(max(room, shortestValue)))
        room -= kept.unicodeScalars.count
        guard kept.utf8.count < value.utf8.count else { return kept }
        return kept + "… (over the limit of \(Format.count(longestRecord)) characters a record; --print gives all)"
    }
}
