import Graphics
import ScreenBasics

/// Flat blocks of colour that stand in for the pictures that a slow line has not had time for.
struct Drafts {
    /// With fewer bytes than these for a screenful, nothing could be made out.
    private static let leastBudget: Int = 10_000
    /// However little there is to spend, a draft has this many blocks across.
    private static let fewestBlocks: Int = 4

    /// Kept while their picture is in view, so that they do not change with the line's rate.
    private var cells: [Rendition.ID: [Cell]] = [:]

    func has(_ drawn: DrawnPicture) -> Bool {
        cells[drawn.picture.id] != nil
    }

    /// The pictures share one budget evenly, and what the small ones leave goes to the large.
    mutating func update(for inView: [DrawnPicture], needed: [DrawnPicture], ration: Ration) {
        let idsInView = Set(inView.map(\.picture.id))
        cells = cells.filter { idsInView.contains($0.key) }

        var budget = max(ration.bytes, Self.leastBudget)
        let smallestFirst = needed.sorted { $0.area.cellCount < $1.area.cellCount }
        for (index, drawn) in smallestFirst.enumerated() {
            let picture = drawn.picture
            let share = budget / (smallestFirst.count - index)
            let draft = cells[picture.id] ?? Self.draft(of: picture, within: share)
            cells[picture.id] = draft
            budget -= draft.cost(at: picture.options.display.colors)
        }
    }

    /// The area is some whole lines of the picture.
    func cover(_ area: Rect, of drawn: DrawnPicture, on canvas: inout Canvas) {
        guard let draft = cells[drawn.picture.id] else { return }
        for y in area.y..<area.bottom {
            let row = y - drawn.area.y
            let line = draft[(row * area.width)...].prefix(area.width)
            canvas.write(StyledText(cells: line), in: drawn.area.line(row))
        }
    }

    private static func draft(of picture: Rendition, within budget: Int) -> [Cell] {
        let size = picture.size
        let rough = Rendition(draftOf: picture.unfiltered, options: picture.options)
        // With few colours there is no draft, and the place stays empty.
        guard case .cells(let fine) = rough?.content else {
            return Array(repeating: .blank, count: size.columns * size.rows)
        }
        var draft = fine
        var blockWidth = 1
        while draft.cost(at: picture.options.display.colors) > budget, blockWidth < size.columns / fewestBlocks {
            blockWidth += max(1, blockWidth / 2)
            draft = coarsened(fine, size: size, blockWidth: blockWidth)
        }
        return draft
    }

    /// Each block takes the colour of its middle. Every line pays for its own colours, so taller blocks would save nothing.
    private static func coarsened(_ cells: [Cell], size: CellSize, blockWidth: Int) -> [Cell] {
        cells.indices.map { index in
            let column = index % size.columns
            let blockStart = column - column % blockWidth
            let middle = min(blockStart + blockWidth / 2, size.columns - 1)
            return cells[index - column + middle]
        }
    }
}
