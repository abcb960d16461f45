import Graphics
import PhotoLists
import Pipeline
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
    /// No screen is wider, and a name can be megabytes long.
    private static let longestName: Int = 1000

    let row: Row
    let status: RowStatus
    let isSelected: Bool
    let now: Seconds

    func draw(on canvas: inout Canvas, in frame: Rect, thumbnail: CellSize) {
        if isSelected { canvas.fill(frame.left(1), with: StyledText("┃", .accent)) }
        drawPicture(on: &canvas, in: frame.inset(left: 1).left(thumbnail.columns))
        let text = frame.inset(left: thumbnail.columns + 3, right: 1)
        if frame.height == 1 {
            canvas.write(left: heading, right: detail.truncated(to: text.width / 2), in: text)
        } else {
            canvas.write(heading, in: text)
            canvas.write(detail.wrapped(to: text.width - 2), in: text.inset(left: 2, top: 1))
        }
    }

    func drawPicture(on canvas: inout Canvas, in area: Rect) {
        if let picture = status.picture { return canvas.draw(picture, in: area) }
        canvas.fill(area, with: status.isSettled ? StyledText("╱", Style(.red, .dim)) : StyledText("░", .faint))
    }

    var heading: StyledText {
        status.state.glyph + " "
            + StyledText(String(row.name.unicodeScalars.prefix(Self.longestName)), isSelected ? .heading : .plain)
    }

    var detail: StyledText {
        if case .failed(let reason) = status.state { return StyledText("Failed to load: \(reason)", .bad) }
        if let info = status.picture?.info {
            return StyledText("\(info.size) \(info.format.rawValue) · \(Format.bytes(info.byteCount))", .faint)
        }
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
        return spinner + .progressBar(fraction, width: 12) + " \(Format.percent(fraction))"
    }
}
