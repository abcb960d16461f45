import BrowserModel
import Catalog
import Events
import Graphics
import Pipeline
import ScreenBasics
import Support
import Terminal

/// One row: its thumbnail, glyph and name, and a line on how it is getting on.
struct RowView {
    private static let usualBarWidth: Int = 12
    /// The spinner and the percentage, around a bar.
    private static let barMargins: Int = 7
    /// The glyph, an ellipsis for the name, and the gap after them.
    private static let leastHeadingWidth: Int = 4

    let item: RowsInView.Item
    let status: RowStatus
    let isSelected: Bool
    let isMarked: Bool
    /// Where its place on screen does not tell.
    let showsNumber: Bool
    let query: Query
    let now: Seconds

    /// The row in the list.
    func drawLine(on canvas: inout Canvas, in frame: Rect, pictureWidth: Int) {
        drawSelection(on: &canvas, in: frame)
        drawPicture(on: &canvas, in: frame.inset(left: 1).left(pictureWidth))
        let text = frame.inset(left: pictureWidth + 3, right: 1)
        guard frame.height > 1 else {
            canvas.write(left: heading, right: detail().truncated(to: text.width / 2), in: text)
            return
        }
        let number = showsNumber ? StyledText("#" + Format.count(item.index + 1), .faint) : ""
        canvas.write(left: heading, right: number, in: text)
        var lines = detail().wrapped(to: text.width - 2)
        // The match may be in the address.
        if !query.isEmpty, case .here(let row) = item.content {
            lines.append(highlighted(.clipped(row.address, .faint)))
        }
        canvas.write(lines, in: text.inset(left: 2, top: 1))
    }

    /// The same row in the grid.
    func drawTile(on canvas: inout Canvas, in frame: Rect, thumbnail: CellSize) {
        drawSelection(on: &canvas, in: frame)
        let area = frame.inset(left: 1).left(thumbnail.columns).top(thumbnail.rows)
        drawPicture(on: &canvas, in: area)
        let nameLine = frame.inset(left: 1, top: thumbnail.rows)
        // Text cannot lie over real pixels, so beside a partial picture the progress moves to the name's line.
        if status.partial != nil, !status.isSettled {
            canvas.write(left: heading, right: briefProgress(width: area.width), in: nameLine.left(area.width))
            return
        }
        let isWorkedOn = status.lane?.isRunning ?? false
        if status.picture == nil, status.failure != nil || isWorkedOn {
            canvas.write(detail(barWidth: area.width - Self.barMargins), centredIn: area)
        }
        canvas.write(heading, in: nameLine)
    }

    var heading: StyledText {
        var heading = Glyph(status.state).symbol + " "
        if isMarked { heading += StyledText("✓ ", .marked) }
        switch item.content {
        case .here(let row): return heading + highlighted(.clipped(row.name, nameStyle))
        case .notHereYet, .unreadable: return heading + StyledText("row \(Format.count(item.index + 1))", .faint)
        }
    }

    func detail(barWidth: Int = usualBarWidth) -> StyledText {
        if item.content == .notHereYet { return StyledText("waiting for the list", .faint) }
        if let failure = status.failure { return failure.onScreen }
        if let picture = status.picture { return picture.facts }
        let spinner = StyledText.spinner(at: now) + " "
        if let lane = status.lane {
            if lane.isRunning(.filter) { return spinner + StyledText("filtering", .busy) }
            if lane.isRunning(.download) { return spinner + Self.progress(of: lane, barWidth: barWidth) }
        }
        if case .downloaded = status.state { return StyledText("queued for the filter", .faint) }
        return StyledText("queued", .faint)
    }

    private static func progress(of lane: Lane, barWidth: Int) -> StyledText {
        let progress = lane.progress
        if let holdUp = progress.holdUp { return StyledText(holdUp, .busy) }
        if let fraction = progress.fraction {
            return .progressBar(fraction, width: barWidth) + " \(Format.percent(fraction))"
        }
        return StyledText(progress.held > 0 ? Format.bytes(progress.held) : "connecting", .faint)
    }

    /// For a line of this width that it shares with the heading. A hold-up gets a sign, having no room for its reason.
    private func briefProgress(width: Int) -> StyledText {
        guard let lane = status.lane, lane.isRunning(.download) else { return "" }
        let progress = lane.progress
        let amount = progress.fraction.map(Format.percent) ?? Format.bytes(progress.held)
        let isHeldUp = progress.holdUp != nil
        let text = isHeldUp ? StyledText("!" + amount, .busy) : StyledText(amount, .accent)
        return text.width <= width - Self.leastHeadingWidth ? text : ""
    }

    private var nameStyle: Style {
        if isMarked { return .marked }
        return isSelected ? .heading : .plain
    }

    private func drawSelection(on canvas: inout Canvas, in frame: Rect) {
        if isSelected { canvas.fill(frame.left(1), with: StyledText("┃", .accent)) }
    }

    private func drawPicture(on canvas: inout Canvas, in area: Rect) {
        switch status.state {
        case .filtered(let picture): canvas.draw(picture, in: area)
        case .failed: canvas.fill(area, with: StyledText("╱", Style(.red, .dim)))
        case .new, .downloaded:
            if let partial = status.partial {
                canvas.draw(partial, in: area)
            } else {
                canvas.fill(area, with: StyledText("░", .faint))
            }
        }
    }

    private func highlighted(_ text: StyledText) -> StyledText {
        guard !query.isEmpty else { return text }
        let characters = text.cells.map { Unicode.Scalar($0.scalars.x) ?? " " }
        var highlighted = text
        for index in query.highlights(in: characters) { highlighted.cells[index].style = .badge }
        return highlighted
    }
}

extension Rendition {
    /// Its size, format and weight.
    var facts: StyledText {
        var words = "\(info.size) \(info.format.rawValue)"
        if let byteCount = info.byteCount { words += " · " + Format.bytes(byteCount) }
        return StyledText(words, .faint)
    }
}

extension Failure {
    var onScreen: StyledText { StyledText("Failed to load: \(description)", .bad) }
}
