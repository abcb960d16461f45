/// The marked rows. A label is a mark with a value, so every labelled row is marked too.
package struct MarkSet: Equatable, Sendable {
    /// What the field `mark` holds for a row that is marked and has no label.
    package static let plainText: String = "marked"

    package private(set) var rows: RowSet
    /// No set here is empty, and no row is in two.
    package private(set) var labelled: [String: RowSet] = [:]

    package init(_ rows: RowSet = RowSet()) {
        self.rows = rows
    }

    package func label(of row: RowIndex) -> String? {
        guard !labelled.isEmpty else { return nil }
        return labelled.first { $0.value.contains(row) }?.key
    }

    /// Nil for a row that is not marked.
    package func text(of row: RowIndex) -> String? {
        rows.contains(row) ? label(of: row) ?? Self.plainText : nil
    }

    /// In place of any mark that the row has.
    package mutating func insert(_ row: RowIndex, label: String?) {
        if rows.contains(row), let earlier = self.label(of: row) { take(earlier, from: [UInt32(clamping: row)]) }
        rows.insert(row)
        if let label { labelled[label, default: RowSet()].insert(row) }
    }

    /// Only the marks of these rows.
    package func keeping(_ kept: RowSet) -> MarkSet {
        var result = MarkSet(rows.intersection(kept))
        result.labelled = labelled.mapValues { $0.intersection(kept) }.filter { !$0.value.isEmpty }
        return result
    }

    /// The marks that the other lacks, or has with another label.
    package func subtracting(_ other: MarkSet) -> MarkSet {
        var differing = rows.subtracting(other.rows)
        for label in Set(labelled.keys).union(other.labelled.keys) {
            let ours = labelled[label, default: RowSet()]
            differing = differing.union(ours.symmetricDifference(other.labelled[label, default: RowSet()]))
        }
        return keeping(differing)
    }

    /// Where both have a label for a row, this one's stays.
    package func union(_ other: MarkSet) -> MarkSet {
        let taken = labelled.values.reduce(RowSet()) { $0.union($1) }
        var result = MarkSet(rows.union(other.rows))
        result.labelled = labelled.merging(other.keeping(other.rows.subtracting(taken)).labelled) { $0.union($1) }
        return result
    }

    package mutating func apply(_ change: MarkChange) {
        switch change {
        case .edited(let edit):
            for row in edit.marked { rows.insert(RowIndex(row)) }
            for row in edit.unmarked { rows.remove(RowIndex(row)) }
            for (label, affected) in edit.unlabelled { take(label, from: affected) }
            for (label, affected) in edit.labelled {
                for row in affected { labelled[label, default: RowSet()].insert(RowIndex(row)) }
            }
        case .restored(let earlier):
            self = union(earlier)
        }
    }

    private mutating func take(_ label: String, from affected: [UInt32]) {
        for row in affected { labelled[label]?.remove(RowIndex(row)) }
        if labelled[label]?.isEmpty == true { labelled[label] = nil }
    }
}
