import Catalog
import Support

/// What comes of looking for saved marks in a list that may have changed since.
struct Restoration {
    /// The rows that the marks belong to now.
    let rows: RowSet
    let position: RowIndex?
    /// What was not found, and may be once more of the list has been read.
    let unplaced: SavedMarks
    /// The lines that bring the file up to date with the rows that moved.
    let corrections: [MarkChange]
    private let movedCount: Int
    private let isWhole: Bool

    init(of saved: SavedMarks, in table: any RowSource, isWhole: Bool) throws {
        let places = try Mark.place(saved.marks, in: table, isWhole: isWhole)
        rows = RowSet(places.values)

        var unplaced = saved
        unplaced.marks.subtract(places.keys)
        if let mark = saved.position {
            position = try Mark.place([mark], in: table, isWhole: isWhole)[mark]
        } else {
            position = nil
        }
        if position != nil || isWhole { unplaced.position = nil }
        self.unplaced = unplaced

        var oldMarks: Set<Mark> = []
        var newMarks: Set<Mark> = []
        for (oldMark, index) in places {
            let newMark = try Mark(index, in: table)
            guard newMark != oldMark else { continue }
            oldMarks.insert(oldMark)
            newMarks.insert(newMark)
        }
        let additions = newMarks.map { MarkChange(.marked, $0) }
        // One mark's new line can be another's old one, which must then stay.
        let removals = oldMarks.subtracting(newMarks).map { MarkChange(.unmarked, $0) }
        corrections = additions + removals
        movedCount = oldMarks.count
        self.isWhole = isWhole
    }

    var news: [MarkKeeper.News] {
        var news: [MarkKeeper.News] = []
        if !rows.isEmpty || position != nil { news.append(.restored(rows, position: position)) }
        let hasListChanged = movedCount > 0 || !unplaced.marks.isEmpty
        if isWhole, hasListChanged { news.append(.notice(notice)) }
        return news
    }

    private var notice: String {
        let moved = "the list has changed: \(Format.count(movedCount, "mark")) moved with their pictures"
        if unplaced.marks.isEmpty { return moved }
        return "\(moved); \(Format.count(unplaced.marks.count)) not in it any more, but kept"
    }
}
