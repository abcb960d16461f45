import Graphics
import Pipeline
import Requests
import Support
import Terminal

/// The part of a picture that is zoomed into, and a few words on where it is.
struct CloseUp {
    /// Until the part that is asked for is ready, the one before it stays. It is of the same row.
    let picture: Rendition?
    let failure: Failure?
    let caption: StyledText

    init(_ request: PictureRequest, in pipeline: Pipeline, now: Seconds) {
        let status = pipeline.status(of: request)
        picture = pipeline.picture(for: request.key)
        failure = status.failure

        var words = request.options.detail.map { Self.words(for: $0, on: request.options.display) } ?? ""
        if let fraction = status.lane?.progress.fraction, fraction < 1 {
            words = Format.percent(fraction) + " · " + words
        }
        caption = (status.isSettled ? "" : StyledText.spinner(at: now) + " ") + StyledText(words, .accent)
    }

    /// Cell art has no pixels of its own for a scale to be measured against.
    private static func words(for detail: Detail, on display: Display) -> String {
        let region = detail.region
        let place = "x \(region.left)–\(region.right - 1), y \(region.top)–\(region.bottom - 1)"
        guard display.graphics.hasPixels else { return place }
        let larger = (Double(detail.size.width) / Double(region.size.width)).rounded()
        let smaller = (Double(region.size.width) / Double(detail.size.width)).rounded()
        let scale = smaller > 1 ? "1:\(Int(smaller))" : "\(Int(larger)):1"
        return "\(scale) · \(place)"
    }
}
