import Graphics
import ScreenBasics

/// Flat blocks of colour that stand in for the pictures that a slow line has not had time for.
struct Drafts {
    /// With fewer bytes than these for a screenful, nothing could be made out.
    private static let leastBudget: Int = 10_000
    /// However little there is to spend, a draft has this many blocks across.
    private static let fewestBlocks: Int = 4
    /// Once the keys rest, a picture that will be long in coming gets a finer draft, of so many rations.
    private static let rationsAtRest: Int = 3
    /// It is long in coming if it costs so many such drafts.
    private static let draftsPerSlowPicture: Int = 5

    /// Kept while their picture is in view, so that they do not change with the line's rate.
    private var cells: [Rendition.ID: [Cell]] = [:]
    private var refined: Set<Rendition.ID> = []

    func has(_ drawn: DrawnPicture) -> Bool {
        cells[drawn.picture.id] != nil
    }

    /// The pictures share one budget evenly, and what the small ones leave goes to the large.
    mutating func update(for inView: [DrawnPicture], needed: [DrawnPicture], ration: Ration) {
        let idsInView = Set(inView.map(\.picture.id))
        cells = cells.filter { idsInView.contains($0.key) }
        refined.formIntersection(idsInView)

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

    /// Gives the dearest picture a finer draft, once, if it has a draft and will be long in coming.
    mutating func refineDearest(of unsent: [UnsentPicture], ration: Ration) {
        let finished = unsent.filter { !$0.isPartial }
        guard let dearest = finished.max(by: { $0.cost < $1.cost }), has(dearest.drawn) else { return }
        let picture = dearest.drawn.picture
        let budget = Self.rationsAtRest * ration.bytes
        guard budget > Self.leastBudget, dearest.cost > Self.draftsPerSlowPicture * budget else { return }
        guard !refined.contains(picture.id) else { return }
        refined.insert(picture.id)
        cells[picture.id] = Self.draft(of: picture, within: budget)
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
        // With few colours there is no draft, and the place stays empty.
        guard let sketch = Sketch(of: picture.unfiltered, options: picture.options) else {
            return Array(repeating: .blank, count: size.columns * size.rows)
        }
        var blockWidth = 1
        var draft = sketch.cells(blockWidth: blockWidth)
        while draft.cost(at: picture.options.display.colors) > budget, blockWidth < size.columns / fewestBlocks {
            blockWidth += max(1, blockWidth / 2)
            draft = sketch.cells(blockWidth: blockWidth)
        }
        return draft
    }
}
