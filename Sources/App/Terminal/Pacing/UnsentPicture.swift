import Graphics
import ScreenBasics

/// A picture of a frame, as far as the terminal does not show it yet. What is admitted to the frame leaves `parts`.
struct UnsentPicture {
    /// What can be shown by itself: a line of cells, a strip of sixel, or all of a picture.
    struct Part {
        let area: Rect
        /// In bytes.
        let cost: Int
        /// Nil for cells.
        var placement: Placement?
    }

    /// A picture that is still downloading is sent about this often.
    private static let partialRepaints: Int = 8

    let drawn: DrawnPicture
    private(set) var parts: [Part]

    init(_ drawn: DrawnPicture, parts: [Part]) {
        self.drawn = drawn
        self.parts = parts
    }

    var isPartial: Bool { drawn.picture.isPartial }
    var cost: Int { parts.reduce(0) { $0 + $1.cost } }
    var costWithRepaints: Int { isPartial ? cost * Self.partialRepaints : cost }

    func isBeingUploaded(by layer: any PictureLayer) -> Bool {
        guard let placement = parts.first?.placement else { return false }
        return layer.isUploading(placement)
    }

    mutating func admitAll() {
        parts = []
    }

    /// Always gets on, even if the least that can be sent is more than this. Returns the chunks of an upload.
    mutating func admitSome(within bytes: Int, layer: inout any PictureLayer) -> [UInt8] {
        guard let first = parts.first else { return [] }
        if let placement = first.placement, let chunks = layer.upload(placement, atMost: bytes) {
            if !layer.isUploading(placement) { admitAll() }
            return chunks
        }
        var left = max(bytes, first.cost)
        while let part = parts.first, part.cost <= left {
            left -= part.cost
            parts.removeFirst()
        }
        return []
    }
}
