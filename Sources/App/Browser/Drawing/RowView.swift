import Catalog
import Formats
import Graphics
import Pipeline
import ScreenBasics
import Support
import Terminal

extension RowState {
    var glyph: StyledText {
        switch self {
        case .new: StyledText("○", .faint)
        case .downloaded: StyledText("◐", .busy)
        case .filtered: StyledText("●", .good)
        case .failed: StyledText("✗", .bad)
        }
    }
}

/// One row: its thumbnail, glyph and name, and a line on how it is getting on.
struct RowView {
    /// No screen shows more, and a name can be megabytes long.
    private static let longestText: Int = 1000

    let item: Item
    let status: RowStatus
    let isSelected: Bool
    let isMarked: Bool
    /// Where its place on screen does not tell.
    let showsNumber: Bool
    let query: Query
    let now: Seconds

    static func text(_ text: String, _ style: Style = .plain) -> StyledText {
        StyledText(String(text.unicodeScalars.prefix(longestText)), style)
    }

    static func facts(of picture: Rendition) -> StyledText {
        StyledText(
            "\(picture.info.size) \(picture.info.format.rawValue)"
                + (picture.info.byteCount.map { " · " + Format.bytes($0) } ?? ""), .faint)
    }

    func draw(on canvas: inout Canvas, in frame: Rect, thumbnail: CellSize) {
        if isSelected { canvas.fill(frame.left(1), with: StyledText("┃", .accent)) }
        drawPicture(on: &canvas, in: frame.inset(left: 1).left(thumbnail.columns))
        let text = frame.inset(left: thumbnail.columns + 3, right: 1)
        guard frame.height > 1 else {
            return canvas.write(left: heading, right: detail.truncated(to: text.width / 2), in: text)
        }
        canvas.write(
            left: heading, right: showsNumber ? StyledText("#" + Format.count(item.index + 1), .faint) : "", in: text)
        // The match may be in the address.
        let address = query.isEmpty ? [] : [highlighted(Self.text(item.row.address, .faint))]
        canvas.write(detail.wrapped(to: text.width - 2) + address, in: text.inset(left: 2, top: 1))
    }

    /// The same row in the grid.
    func drawTile(on canvas: inout Canvas, in frame: Rect, thumbnail: CellSize) {
        if isSelected { canvas.fill(frame.left(1), with: StyledText("┃", .accent)) }
        let area = frame.inset(left: 1).left(thumbnail.columns).top(thumbnail.rows)
        drawPicture(on: &canvas, in: area)
        if status.picture == nil, status.isSettled || status.lane?.isRunning == true {
            let lines = (status.isSettled ? detail : detail(barWidth: area.width - 7)).wrapped(to: area.width)
            canvas.write(lines, in: area.centering(CellSize(columns: lines.map(\.width).max() ?? 0, rows: lines.count)))
        }
        canvas.write(heading, in: frame.inset(left: 1, top: thumbnail.rows))
    }

    var heading: StyledText {
        let style = isMarked ? Style.marked : isSelected ? .heading : .plain
        return status.state.glyph + " " + (isMarked ? StyledText("✓ ", .marked) : "")
            + highlighted(Self.text(item.row.name, style))
    }

    var detail: StyledText { detail(barWidth: 12) }

    private func drawPicture(on canvas: inout Canvas, in area: Rect) {
        if let picture = status.picture { return canvas.draw(picture, in: area) }
        canvas.fill(area, with: status.isSettled ? StyledText("╱", Style(.red, .dim)) : StyledText("░", .faint))
    }

    private func highlighted(_ text: StyledText) -> StyledText {
        var text = text
        for index in query.isEmpty ? [] : query.highlights(in: text.cells.map { Unicode.Scalar($0.scalars.x) ?? " " }) {
            text.cells[index].style = .badge
        }
        return text
    }

    private func detail(barWidth: Int) -> StyledText {
        if case .failed(let reason) = status.state { return StyledText("Failed to load: \(reason)", .bad) }
        if let picture = status.picture { return Self.facts(of: picture) }
        let spinner = StyledText.spinner(at: now) + " "
        if status.lane?.spans[.filter]?.isRunning == true { return spinner + StyledText("filtering", .busy) }
        guard let lane = status.lane, lane.spans[.download]?.isRunning == true else {
            return StyledText(status.state == .downloaded ? "queued for the filter" : "queued", .faint)
        }
        if let holdUp = lane.progress.holdUp { return spinner + StyledText(holdUp, .busy) }
        guard let fraction = lane.progress.fraction else {
            return spinner
                + StyledText(lane.progress.held > 0 ? Format.bytes(lane.progress.held) : "connecting", .faint)
        }
        return spinner + .progressBar(fraction, width: barWidth) + " \(Format.percent(fraction))"
    }
}
