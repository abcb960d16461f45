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
    private static let gapAfterHeading: Int = 2
    /// The glyph, an ellipsis for the name, and the gap after them.
    private static let leastHeadingWidth: Int = 4

    let item: RowsInView.Item
    let status: RowStatus
    /// Of its second picture, if rows have one.
    let beside: RowStatus?
    let isSelected: Bool
    var isInRange: Bool = false
    /// Only in the grid.
    var tileNames: TileNames?
    let mark: MarkBadge?
    let fields: [Field]
    /// Where its place on screen does not tell.
    let showsNumber: Bool
    let query: Query
    let now: Seconds

    /// The row in the list.
    func drawLine(on canvas: inout Canvas, in frame: Rect, layout: Layout, hasPictures: Bool) {
        drawSelection(on: &canvas, in: frame)
        let picturesWidth = hasPictures ? layout.picturesWidth : 0
        if hasPictures { drawPictures(on: &canvas, in: frame, layout: layout) }
        if let mark { canvas.fill(frame.inset(left: picturesWidth + 2).left(1), with: StyledText(" ", mark.style)) }
        let text = frame.inset(left: picturesWidth + 3, right: 1)
        guard frame.height > 1 else {
            let right = fields.isEmpty || status.failure != nil ? detail() : StyledText.joining(fields.map(\.inRow))
            drawHeading(on: &canvas, in: text, right: right.truncated(to: text.width / 2))
            return
        }
        let number = showsNumber ? StyledText("#" + Format.count(item.index + 1), .faint) : ""
        drawHeading(on: &canvas, in: text, right: number)
        let below = text.inset(left: 2, top: 1)
        canvas.write(linesBelowName(in: below.size), in: below)
    }

    /// The same row in the grid.
    func drawTile(on canvas: inout Canvas, in frame: Rect, layout: Layout) {
        drawPictures(on: &canvas, in: frame, layout: layout)
        let area = frame.inset(left: 1).left(layout.thumbnail.columns).top(layout.thumbnail.rows)
        var text = frame.inset(left: 1, top: area.height)
        drawSelection(on: &canvas, in: frame)
        if let mark {
            text = text.left(layout.picturesWidth)
            // Between two bars of colour, a thin line would not be seen.
            var side = StyledText(" ", mark.style)
            if isSelected || isInRange { side = StyledText(isSelected ? "┃" : "▒", Style(.cyan, .reverse)) }
            canvas.fill(frame.left(1), with: side)
            canvas.fill(frame.inset(left: text.width + 1).left(1), with: side)
        }
        canvas.write(fields.lines(inTileOf: text.inset(top: 1).size), in: text.inset(top: 1))
        // Text cannot lie over real pixels, so beside a partial picture the progress moves to the name's line.
        if status.partial != nil, !status.isSettled {
            drawHeading(on: &canvas, in: text.left(area.width), right: briefProgress(width: area.width))
            return
        }
        let isWorkedOn = status.lane?.isRunning ?? false
        if status.picture == nil, status.failure != nil || isWorkedOn {
            canvas.write(detail(barWidth: area.width - Self.barMargins), centredIn: area)
        }
        drawHeading(on: &canvas, in: text, right: "")
    }

    /// On the first line of the area. That of a marked row is a bar of its label's colour.
    func drawHeading(on canvas: inout Canvas, in area: Rect, right: StyledText) {
        let heading = heading(width: area.width - (right.width == 0 ? 0 : right.width + Self.gapAfterHeading))
        canvas.write(left: heading, right: right, in: area)
        guard let mark else { return }
        let bar = area.inset(right: right.width == 0 ? 0 : right.width + 1)
        canvas.write(mark.bar(heading, width: bar.width), in: bar)
    }

    private func heading(width: Int) -> StyledText {
        var signs = Glyph(status.state).symbol + " " + .clipped(mark?.text ?? "")
        guard case .here(let row) = item.content else {
            return signs + StyledText("row \(Format.count(item.index + 1))", .faint)
        }
        let name = highlighted(.clipped(row.name, isSelected ? .heading : .plain))
        guard let tileNames else { return signs + name }
        // A tile has no line to say so in words.
        if status.picture?.info.isAnimated == true { signs += StyledText("▸", .accent) }
        return signs + tileNames.fitting(name, of: row.name, to: width - signs.width)
    }

    /// The fields come first, so that they stay where they are when the picture arrives.
    private func linesBelowName(in size: CellSize) -> [StyledText] {
        var lines = detail().wrapped(to: size.columns)
        if !fields.isEmpty {
            let needsLine = status.failure != nil || (status.picture == nil && size.rows > 1)
            lines =
                fields.lines(inRowOf: CellSize(columns: size.columns, rows: size.rows - (needsLine ? 1 : 0))) + lines
        }
        if let failure = beside?.failure { lines.append(StyledText("Beside it: \(failure)", .bad)) }
        // The match may be in the address.
        if !query.isEmpty, case .here(let row) = item.content {
            lines.append(highlighted(.clipped(row.address, .faint)))
        }
        return lines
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

    private func drawSelection(on canvas: inout Canvas, in frame: Rect) {
        if isInRange { canvas.fill(frame.left(1), with: StyledText("▒", .accent)) }
        if isSelected { canvas.fill(frame.left(1), with: StyledText("┃", .accent)) }
    }

    private func drawPictures(on canvas: inout Canvas, in frame: Rect, layout: Layout) {
        let size = layout.thumbnail
        canvas.draw(status, in: frame.inset(left: 1).left(size.columns).top(size.rows))
        if let beside { canvas.draw(beside, in: frame.inset(left: size.columns + 2).left(size.columns).top(size.rows)) }
    }

    private func highlighted(_ text: StyledText) -> StyledText {
        guard !query.isEmpty else { return text }
        let characters = text.cells.map { Unicode.Scalar($0.scalars.x) ?? " " }
        var highlighted = text
        for index in query.highlights(in: characters) { highlighted.cells[index].style = .badge }
        return highlighted
    }
}

extension Canvas {
    /// A picture, or a pattern that says how far it has got.
    mutating func draw(_ status: RowStatus, in area: Rect) {
        switch status.state {
        case .filtered(let picture): draw(picture, in: area)
        case .failed: fill(area, with: StyledText("╱", Style(.red, .dim)))
        case .new, .downloaded:
            if let partial = status.partial {
                draw(partial, in: area)
            } else {
                fill(area, with: StyledText("░", .faint))
            }
        }
    }
}

extension Rendition {
    /// Its size, format and weight.
    var facts: StyledText {
        var words = "\(info.size) \(info.format.rawValue)"
        if info.isAnimated { words += " · animated" }
        if let byteCount = info.byteCount { words += " · " + Format.bytes(byteCount) }
        return StyledText(words, .faint)
    }
}

extension Failure {
    var onScreen: StyledText { StyledText("Failed to load: \(description)", .bad) }
}
