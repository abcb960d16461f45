import Graphics
import ScreenBasics

/// What the pictures of one frame may cost.
struct Ration {
    let bytes: Int
    /// Whether a key was pressed so lately that another is likely.
    let isMoving: Bool
    /// Whether the line is in such doubt that only text and drafts may go.
    var holdsPictures: Bool = false
}

/// On a slow line, leaves in a frame only the pictures that the line has time for, and puts drafts in the others' place.
/// A large picture then arrives over several frames, so a key waits for one part of it at most.
struct Rationer {
    /// A picture is large if it covers more of the screen than one part in so many.
    private static let largeShare: Int = 8
    /// With such a ration, which takes 20 Mbit/s, a large picture that fits it is no burden even between keys.
    private static let ampleRation: Int = 100_000
    /// Only a line that has been measured, at more than 4 Mbit/s, has a larger ration.
    private static let modestRation: Int = 20_000
    /// On such a line, pictures that are still downloading may take so many rations when nothing else is owed.
    private static let rationsForPartialPictures: Int = 5

    /// Whether a later frame has more to send, even if nothing changes.
    private(set) var owesPictures: Bool = false
    /// As it was sent.
    private var lastFrame: Canvas?
    private var cutter: PictureCutter = PictureCutter()
    private var drafts: Drafts = Drafts()

    /// For a frame that goes as it is.
    mutating func pass(_ canvas: Canvas) {
        self = Rationer()
        lastFrame = canvas
    }

    /// Returns what is sent now of a picture that a later frame will show.
    mutating func trim(_ canvas: inout Canvas, to ration: Ration, layer: inout any PictureLayer) -> [UInt8] {
        cutter.cut(&canvas, for: ration)
        // A frame of an animation is drawn only when the line has time for it. A draft in its place would flicker.
        let stills = canvas.pictures.filter { $0.picture.kind != .frame }
        var unsent = stills.map { cutter.unsent(of: $0, on: canvas, after: lastFrame, layer: layer) }
        unsent.removeAll(where: \.parts.isEmpty)

        var chunks: [UInt8] = []
        if !ration.holdsPictures { chunks = admit(&unsent, to: ration, screen: canvas.bounds, layer: &layer) }
        unsent.removeAll(where: \.parts.isEmpty)

        if !ration.isMoving, !ration.holdsPictures { drafts.refineDearest(of: unsent, ration: ration) }
        drafts.update(for: canvas.pictures, needed: unsent.map(\.drawn), ration: ration)
        for picture in unsent {
            for part in picture.parts { drafts.cover(part.area, of: picture.drawn, on: &canvas) }
        }
        owesPictures = unsent.contains { ration.isMoving || ration.holdsPictures || !$0.isPartial }
        lastFrame = canvas
        return chunks
    }

    /// Returns the chunks of an upload.
    private func admit(
        _ unsent: inout [UnsentPicture], to ration: Ration, screen: Rect, layer: inout any PictureLayer
    ) -> [UInt8] {
        guard ration.isMoving else { return admitAtRest(&unsent, within: ration.bytes, layer: &layer) }
        admitWhileMoving(&unsent, within: ration.bytes, screen: screen)
        return []
    }

    /// The thumbnails go all together or not at all. Were only some sharp, they would flicker from key to key.
    private func admitWhileMoving(_ unsent: inout [UnsentPicture], within bytes: Int, screen: Rect) {
        let large = unsent.filter { $0.drawn.area.cellCount > screen.cellCount / Self.largeShare }
        let totalCost = unsent.reduce(0) { $0 + $1.costWithRepaints }
        let largeCost = large.reduce(0) { $0 + $1.costWithRepaints }
        if bytes >= Self.ampleRation, totalCost <= bytes {
            unsent = []
        } else if totalCost - largeCost <= bytes {
            unsent = large
        }
    }

    /// The cheapest go first. Returns the chunks of an upload.
    private func admitAtRest(_ unsent: inout [UnsentPicture], within bytes: Int, layer: inout any PictureLayer)
        -> [UInt8]
    {
        // No other picture can be sent in the middle of an upload.
        if let index = unsent.firstIndex(where: { $0.isBeingUploaded(by: layer) }) {
            return unsent[index].admitSome(within: bytes, layer: &layer)
        }
        unsent.sort { $0.cost < $1.cost }
        var left = bytes
        // Each repaint of a partial picture would break off the upload of a finished one.
        let owesFinishedPicture = unsent.contains { !$0.isPartial }
        for index in unsent.indices where unsent[index].costWithRepaints <= left {
            if unsent[index].isPartial, owesFinishedPicture { continue }
            left -= unsent[index].cost
            unsent[index].admitAll()
        }
        if bytes > Self.modestRation, unsent.allSatisfy({ $0.isPartial || $0.parts.isEmpty }) {
            let spent = bytes - left
            admitWhole(&unsent, within: Self.rationsForPartialPictures * bytes - spent)
            return []
        }
        guard left == bytes else { return [] }

        // What is too dear for one frame has the next ones to itself, once its draft is on the screen.
        guard let index = unsent.firstIndex(where: { !$0.isPartial && drafts.has($0.drawn) }) else { return [] }
        return unsent[index].admitSome(within: bytes, layer: &layer)
    }

    private func admitWhole(_ unsent: inout [UnsentPicture], within bytes: Int) {
        var left = bytes
        for index in unsent.indices where unsent[index].cost <= left {
            left -= unsent[index].cost
            unsent[index].admitAll()
        }
    }
}
