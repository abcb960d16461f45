import Harness
import Imaging

/// What the benchmarks read off inview's screen. Each row is named for its index, such as `360.jpg`.
extension Emulator {
    /// All that can be seen of one cell.
    struct CellLook: Equatable {
        let character: Unicode.Scalar?
        let colour: Int?
        let pixel: Pixel?
    }

    private static let byteUnits: [Substring: Double] = ["B": 1, "KB": 1e3, "MB": 1e6, "GB": 1e9]

    /// A glyph counts only with its name, since a frame that has half arrived still shows glyphs of the one before.
    var filteredRows: [Int] {
        lines.compactMap { line in
            let afterGlyph = line.unicodeScalars.drop { $0 != "●" }.dropFirst("● ".count)
            return Int(Substring(afterGlyph.prefix { $0 != "." }))
        }
    }

    var bytesInStatusLine: Double? {
        let words = line(rows - 1).split(separator: " ")
        for (number, unit) in zip(words, words.dropFirst()) {
            if let count = Double(number), let factor = Self.byteUnits[unit] { return count * factor }
        }
        return nil
    }

    /// The right half of the screen, between the header and the status line.
    var previewPane: [CellLook] {
        var cells: [CellLook] = []
        for y in 1..<rows - 1 {
            for x in columns / 2..<columns {
                cells.append(
                    CellLook(character: character(x: x, y: y), colour: colour(x: x, y: y), pixel: pixel(x: x, y: y)))
            }
        }
        return cells
    }

    func showsSelected(_ row: Int) -> Bool {
        lines.contains { line in line.hasPrefix("┃") && line.contains(" \(row).jpg") }
    }
}
