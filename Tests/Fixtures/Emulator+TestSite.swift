import Harness
import Imaging

/// Reading a screen that shows a `TestSite`'s list.
extension Emulator {
    /// A column inside every thumbnail of the list view.
    static let thumbnailColumn = 3
    /// Enough for sixel's palette, and well under the 40 between two of the site's colours.
    private static let colourTolerance = 12

    /// The rows of the list view that have their filtered glyph, by number, with the line each starts on.
    var filteredRows: [Int: Int] {
        let filteredRow = /● row (\d+)\./
        var found: [Int: Int] = [:]
        for (y, line) in lines.enumerated() {
            guard let match = line.firstMatch(of: filteredRow), let number = Int(match.1) else { continue }
            found[number] = y
        }
        return found
    }

    func showsOwnPictures(_ numbers: some Sequence<Int>) -> Bool {
        let rows = filteredRows
        return numbers.allSatisfy { number in
            guard let y = rows[number] else { return false }
            return shows(picture: number, x: Self.thumbnailColumn, y: y)
        }
    }

    func shows(picture number: Int, x: Int, y: Int) -> Bool {
        guard let shown = visibleColour(x: x, y: y) else { return false }
        return shown.isNear(TestSite.pixel(number), within: Self.colourTolerance)
    }

    /// Real pixels lie over the cell's own colour.
    func visibleColour(x: Int, y: Int) -> Pixel? {
        if let pixel = pixel(x: x, y: y) { return pixel }
        guard let rgb = colour(x: x, y: y) else { return nil }
        return Pixel(rgb: rgb)
    }
}
