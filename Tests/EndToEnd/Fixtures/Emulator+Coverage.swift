import Harness

@testable import Fixtures

/// Where on the screen there are real pixels.
extension Emulator {
    struct Spot {
        let x: Int
        let y: Int
    }

    /// How many lines of the list view have a thumbnail's pixels.
    var thumbnailLines: Int {
        coveredCells(columns: Self.thumbnailColumn..<Self.thumbnailColumn + 1).count
    }

    /// In reading order.
    func coveredCells(columns: Range<Int> = 0..<120) -> [Spot] {
        var spots: [Spot] = []
        for y in 0..<rows {
            for x in columns where pixel(x: x, y: y) != nil {
                spots.append(Spot(x: x, y: y))
            }
        }
        return spots
    }
}
