import CVterm
import Imaging
import Terminal

/// What someone in front of the terminal sees.
extension Emulator {
    package struct PictureCounts: Equatable {
        /// In any protocol.
        package let received: Int
        /// Those that a kitty has not freed.
        package let held: Int
    }

    /// The character that stands for one cell of a kitty picture.
    private static let placeholderCharacter: UInt32 = 0x10EEEE

    package var columns: Int { screen.columns }
    package var rows: Int { screen.rows }
    package var lines: [String] { (0..<rows).map(line) }

    package var pictureCounts: PictureCounts {
        PictureCounts(received: painted.count + kitty.receivedCount, held: kitty.held.count)
    }

    package func line(_ y: Int) -> String {
        screen.line(y)
    }

    package func shows(_ text: String) -> Bool {
        count(of: text) > 0
    }

    package func count(of text: String) -> Int {
        let wanted = Array(text.utf8)
        var count = 0
        for line in lines {
            count += Array(line.utf8).ranges(of: wanted).count
        }
        return count
    }

    package func character(x: Int, y: Int) -> Unicode.Scalar? {
        Unicode.Scalar(screen.cell(x: x, y: y).character)
    }

    /// The colour that fills a cell, as 0xRRGGBB. Nil for the terminal's own background.
    package func colour(x: Int, y: Int) -> Int? {
        let cell = screen.cell(x: x, y: y)
        return cell.has_fill ? Int(cell.fill) : nil
    }

    /// The palette number of a cell's text. Nil if its colour is not from the palette.
    package func textColour(x: Int, y: Int) -> Int? {
        let cell = screen.cell(x: x, y: y)
        return cell.has_palette_text ? Int(cell.palette_text) : nil
    }

    /// The real pixel in the middle of a cell, if a picture lies there.
    package func pixel(x: Int, y: Int) -> Pixel? {
        let cell = screen.cell(x: x, y: y)
        if cell.character == Self.placeholderCharacter {
            return pixel(ofPlaceholder: cell)
        }
        if let marker = Unicode.Scalar(cell.character), marker.value >= Self.firstPaintedCell {
            return painted[Int(marker.value - Self.firstPaintedCell)].pixel(x: x, y: y)
        }
        return kitty.pixel(x: x, y: y)
    }

    /// A placeholder's three marks give a row, a column and the top byte of an id. Its colour is the id's low byte.
    private func pixel(ofPlaceholder cell: ScreenCell) -> Pixel? {
        let (rowMark, columnMark, idMark) = cell.marks
        guard let row = Placeholder.marks.firstIndex(of: rowMark),
            let column = Placeholder.marks.firstIndex(of: columnMark)
        else { return nil }
        let topByte = Placeholder.marks.firstIndex(of: idMark) ?? 0
        let id = (topByte << 24) | Int(cell.palette_text)
        guard let bitmap = kitty.held[id]?.bitmap else { return nil }
        let size = personality.cell
        return bitmap[column * size.width + size.width / 2, row * size.height + size.height / 2]
    }
}
