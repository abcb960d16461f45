import Graphics
import ScreenBasics

/// Divides pictures into the parts that can be shown one after another, and says which have yet to be sent.
struct PictureCutter {
    /// Each strip repeats the palette, so a picture of up to so many rations goes whole.
    private static let rationsPerWholePicture: Int = 3

    /// Kept while their picture is in view, since the terminal's side knows a strip by its identity.
    private var strips: [Rendition.ID: [PixelArt.Strip]] = [:]

    /// Puts strips in the place of each picture that is too dear to go whole, and can be cut.
    mutating func cut(_ canvas: inout Canvas, for ration: Ration) {
        let earlier = strips
        strips = [:]
        for drawn in canvas.pictures {
            guard let whole = drawn.placement, canvas.placements.contains(whole) else { continue }
            let id = drawn.picture.id
            strips[id] = earlier[id] ?? Self.strips(of: drawn.picture, art: whole.art, for: ration)
            canvas.replace(whole, with: placements(of: drawn))
        }
    }

    /// Whatever has had text written over it is left out: that is no longer a picture.
    func unsent(
        of drawn: DrawnPicture, on canvas: Canvas, after lastFrame: Canvas?, layer: any PictureLayer
    ) -> UnsentPicture {
        var parts: [UnsentPicture.Part] = []
        for placement in placements(of: drawn) {
            let cost = layer.cost(of: placement)
            if cost > 0 { parts.append(UnsentPicture.Part(area: placement.area, cost: cost, placement: placement)) }
        }
        if case .cells(let cells) = drawn.picture.content {
            for row in 0..<drawn.area.height {
                let area = drawn.area.line(row)
                let line = cells[(row * area.width)...].prefix(area.width)
                guard canvas.cells(on: area) == line, lastFrame?.cells(on: area) != line else { continue }
                parts.append(UnsentPicture.Part(area: area, cost: line.cost(at: drawn.picture.options.display.colors)))
            }
        }
        return UnsentPicture(drawn, parts: parts)
    }

    private func placements(of drawn: DrawnPicture) -> [Placement] {
        strips[drawn.picture.id, default: []].map { strip in
            Placement(art: strip.art, area: drawn.area.inset(top: strip.rows.lowerBound).top(strip.rows.count))
        }
    }

    private static func strips(of picture: Rendition, art: PixelArt, for ration: Ration) -> [PixelArt.Strip] {
        let whole = [PixelArt.Strip(art: art, rows: 0..<picture.size.rows)]
        if picture.options.display.holdsFewSixels || picture.kind == .frame { return whole }
        guard art.bytes.count > rationsPerWholePicture * ration.bytes else { return whole }
        return art.strips(ofAbout: ration.bytes) ?? whole
    }
}
