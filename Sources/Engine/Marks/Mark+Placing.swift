import Catalog

extension Mark {
    /// How much a row must have in common with a mark to be taken for the row that was marked.
    private enum Likeness {
        case addressAndName
        case address
    }

    /// Where each mark's row is now. Until the list is whole, only those that have not moved can be placed.
    static func place(_ marks: Set<Mark>, in table: any RowSource, isWhole: Bool) throws -> [Mark: RowIndex] {
        var places: [Mark: RowIndex] = [:]
        for mark in marks where mark.index < table.count {
            let row = try Mark(mark.index, in: table)
            if row == mark { places[mark] = mark.index }
        }
        guard isWhole, places.count < marks.count else { return places }
        // An address may be in a list twice, so rows that kept their name too are given out first.
        try search(table, for: marks, by: .addressAndName, addingTo: &places)
        try search(table, for: marks, by: .address, addingTo: &places)
        return places
    }

    /// Gives each mark that has no place yet the first free row that is like it.
    private static func search(
        _ table: any RowSource, for marks: Set<Mark>, by likeness: Likeness, addingTo places: inout [Mark: RowIndex]
    ) throws {
        let taken = RowSet(places.values)
        let lost = inListOrder(marks.filter { places[$0] == nil })
        var lostByAddress = Dictionary(grouping: lost, by: \.address)
        var lostCount = lost.count

        for index in 0..<table.count where !taken.contains(index) {
            if lostCount == 0 { return }
            let row = try Mark(index, in: table)
            guard let match = lostByAddress[row.address]?.firstIndex(where: { $0.isLike(row, by: likeness) }) else {
                continue
            }
            let mark = lostByAddress[row.address, default: []].remove(at: match)
            places[mark] = index
            lostCount -= 1
        }
    }

    private func isLike(_ row: Mark, by likeness: Likeness) -> Bool {
        switch likeness {
        case .addressAndName: address == row.address && name == row.name
        case .address: address == row.address && !address.isEmpty
        }
    }
}
