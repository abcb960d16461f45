import Imaging
import Support

/// A picture that lies on some cells of the screen.
struct PlacedPicture {
    /// A sixel string has at most three short numbers before its `q`.
    private static let longestSixelIntroduction: Int = 12

    let columns: Range<Int>
    let rows: Range<Int>
    private let picture: SentPicture
    /// Sixel is drawn pixel for pixel, on cells of this size. Other pictures are stretched over their cells.
    private var unscaledCell: PixelSize?

    init(_ picture: SentPicture, at corner: CellPosition, width: Int, height: Int) {
        self.picture = picture
        columns = corner.x..<corner.x + width
        rows = corner.y..<corner.y + height
    }

    /// Nil unless the string is a sixel picture.
    init?(sixel string: ArraySlice<UInt8>, at corner: CellPosition, cell: PixelSize) {
        let introduction = string.prefix(Self.longestSixelIntroduction)
        guard string.has("P"), let letter = introduction.firstIndex(of: UInt8(ascii: "q")) else { return nil }
        let text = string[(letter + 1)...]
        let size = SixelDecoder.size(of: text)
        self.init(
            SentPicture(text, encoding: .sixel), at: corner,
            width: Self.cellsTouched(by: size.width, cellLength: cell.width),
            height: Self.cellsTouched(by: size.height, cellLength: cell.height))
        unscaledCell = cell
    }

    /// Nil unless the string is a picture in iTerm2's protocol.
    init?(iTerm2 string: ArraySlice<UInt8>, at corner: CellPosition) {
        guard string.has("]1337;File="), let colon = string.firstIndex(of: UInt8(ascii: ":")) else { return nil }
        let keys = string[..<colon].keysAndValues
        self.init(
            SentPicture(string[(colon + 1)...], encoding: .base64), at: corner,
            width: keys.number("width") ?? 0, height: keys.number("height") ?? 0)
    }

    /// The pixel in the middle of a cell of the screen.
    func pixel(x: Int, y: Int) -> Pixel? {
        guard columns.contains(x), rows.contains(y), let bitmap = picture.bitmap else { return nil }
        if let cell = unscaledCell {
            let across = (x - columns.lowerBound) * cell.width + cell.width / 2
            let down = (y - rows.lowerBound) * cell.height + cell.height / 2
            return bitmap[min(across, bitmap.size.width - 1), min(down, bitmap.size.height - 1)]
        }
        let across = Self.middle(ofCell: x, in: columns, pixels: bitmap.size.width)
        let down = Self.middle(ofCell: y, in: rows, pixels: bitmap.size.height)
        return bitmap[across, down]
    }

    private static func cellsTouched(by pixels: Int, cellLength: Int) -> Int {
        Int((Double(pixels) / Double(cellLength)).rounded(.up))
    }

    private static func middle(ofCell cell: Int, in cells: Range<Int>, pixels: Int) -> Int {
        let cellsBefore = Double(cell - cells.lowerBound) + 0.5
        return Int(cellsBefore * Double(pixels) / Double(cells.count))
    }
}
