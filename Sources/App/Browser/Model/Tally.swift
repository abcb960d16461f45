import Catalog
import Pipeline
import Support

/// How the rows that have been looked at turned out.
struct Tally {
    private(set) var loaded: RowSet = RowSet()
    private(set) var failed: RowSet = RowSet()

    mutating func record(_ state: RowState, of row: RowIndex) {
        switch state {
        case .filtered: (loaded[row], failed[row]) = (true, false)
        case .failed: (loaded[row], failed[row]) = (false, true)
        case .new, .downloaded: break
        }
    }

    func summary(marks: RowSet) -> String {
        let seen = loaded.differences(from: failed)
        let marked = (seen.count + marks.count - seen.differences(from: marks).count) / 2
        let share = { (count: Int) in Format.percent(Double(count) / Double(max(1, seen.count))) }
        return "\(Format.count(seen.count)) seen · \(share(failed.count)) failed · \(share(marked)) marked"
    }
}
