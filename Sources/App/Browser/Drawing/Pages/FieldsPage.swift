import BrowserModel
import Catalog
import Pipeline
import ScreenBasics
import Support
import Terminal

/// The selected row's fields, to choose among, under a thumbnail of each that could be its picture.
struct FieldsPage {
    /// For "picture", "name" and "beside".
    private static let roleWidth: Int = 9

    let model: BrowserModel
    let pipeline: Pipeline
    let cursor: Int

    func draw(on canvas: inout Canvas) {
        let page = model.navigation.layout.page
        guard let record = model.record, !record.isEmpty else {
            let reason = model.record == nil ? "Waiting for the list" : "This row has only a name and an address"
            return canvas.write(StyledText(reason, .faint), centredIn: page)
        }
        let height = drawCandidates(on: &canvas)
        let area = page.inset(top: height)
        let selected = min(cursor, record.count - 1)
        let top = (selected - area.height / 2).clamped(to: 0...max(0, record.count - area.height))
        let nameWidth = min(record.map { StyledText.clipped($0.name).width }.max() ?? 0, area.width / 3)
        let lines = record.indices.dropFirst(top).prefix(area.height).map { number in
            line(for: record[number], isSelected: number == selected, nameWidth: nameWidth)
        }
        canvas.write(lines, in: area)
    }

    /// Returns how many lines they take.
    private func drawCandidates(on canvas: inout Canvas) -> Int {
        let candidates = model.candidates
        let frames = model.navigation.layout.frames(ofCandidates: candidates.count)
        for (request, frame) in zip(model.candidateRequests, frames) {
            let status = pipeline.status(of: request)
            canvas.draw(status, in: frame)
            if let failure = status.failure { canvas.write(StyledText(failure.description, .bad), centredIn: frame) }
            let size = status.picture.map { StyledText("\($0.info.size)", .faint) } ?? ""
            canvas.write(size, in: Rect(x: frame.x + 2, y: frame.bottom + 1, width: frame.width - 2, height: 1))
        }
        for (offset, (field, frame)) in zip(candidates, frames).enumerated() {
            let name = StyledText.clipped(field.name, isPicture(field) ? .badge : .plain)
            let line = Rect(x: frame.x, y: frame.bottom, width: frame.width + 1, height: 1)
            canvas.write(StyledText("\(offset + 1) ", .heading) + name, in: line)
        }
        // A name, a size and a gap.
        return frames.first.map { $0.height + 3 } ?? 0
    }

    private func line(for field: Field, isSelected: Bool, nameWidth: Int) -> StyledText {
        let isShown = model.fields.shown.contains { $0.name == FieldRef.name(ofListed: field.name) }
        let box = isShown ? StyledText("[✓] ", .good) : StyledText("[ ] ", .faint)
        let name = StyledText.clipped(field.name, isSelected ? .heading : .bold).truncated(to: nameWidth)
        let role = StyledText(role(of: field), .accent).padded(to: Self.roleWidth)
        let start = StyledText(isSelected ? "┃" : " ", .accent) + box + name.padded(to: nameWidth + 2)
        return start + role + .clipped(Field.readable(field.value))
    }

    private var row: Row? {
        guard case .here(let row) = model.selectedItem?.content else { return nil }
        return row
    }

    private func isPicture(_ field: Field) -> Bool {
        if let picked = model.view.pick.picture { return field.name == picked }
        return !field.value.isEmpty && field.value == row?.entry
    }

    private func role(of field: Field) -> String {
        if isPicture(field) { return "picture" }
        if field.name == model.fields.beside?.name { return "beside" }
        let isName = model.view.pick.name.map { $0 == field.name } ?? (field.value == row?.name)
        return isName ? "name" : ""
    }
}
