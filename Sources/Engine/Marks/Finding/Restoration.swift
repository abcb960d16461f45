import Catalog
import Support

/// The search for saved marks in a list that may have changed, and what has become of each mark's line.
///
/// A mark is known here by its number, which is its place in `marks`.
struct Restoration {
    private enum Fate {
        /// Its line stays in the file, since its row may yet come, or come back.
        case notFound
        /// Its line is in the file for as long as this row is marked.
        case standsFor(RowIndex)
        /// Its line goes. If it had a row, that gets a new one.
        case superseded
    }

    /// Giving details to more marks than these would make a file grow noticeably, just by being opened.
    private static let mostToGiveDetails: Int = 1000

    let marks: [Mark]
    /// Every mark that has been found, on its row.
    private(set) var found: MarkSet = MarkSet()
    private(set) var notFound: RowSet
    private(set) var moved: RowSet = RowSet()
    private(set) var supersededCount: Int = 0
    private var fates: [Fate]
    /// The marks before this have been compared with the rows in their old places.
    private var comparedCount: Int = 0
    /// Likewise, in a list that is read on demand.
    private var lookedUpCount: Int = 0
    /// The rows before this have been looked up by their exact keys.
    private var searchedCount: Int = 0
    /// Made only if a mark is not in its old place.
    private var numbersByKey: [Int: Int]?
    private var loose: LooseMarks = LooseMarks()

    /// The marks are in the list's order.
    init(of marks: [Mark]) {
        self.marks = marks
        notFound = RowSet(all: marks.count)
        fates = Array(repeating: .notFound, count: marks.count)
    }

    /// Looks in the rows that have been counted since the last call.
    mutating func findUnmoved(in census: Census) {
        while comparedCount < marks.count, marks[comparedCount].index < census.count {
            let mark = marks[comparedCount]
            if mark.isUnmoved(on: census[mark.index]) { place(comparedCount, on: mark.index) }
            comparedCount += 1
        }
    }

    /// Reads only the marks' own rows. That does for marks without details, which is all that such a list gets.
    mutating func findUnmoved(lookingUpIn table: any RowSource) throws {
        while lookedUpCount < marks.count, marks[lookedUpCount].index < table.count {
            let mark = marks[lookedUpCount]
            let fingerprint = try RowTexts.with(mark.index, in: table, Fingerprint.init)
            if mark.isUnmoved(on: Mark(index: mark.index, fingerprint: fingerprint, details: nil)) {
                place(lookedUpCount, on: mark.index)
            }
            lookedUpCount += 1
        }
    }

    /// Looks in the same rows for marks whose rows have moved and are otherwise as they were.
    mutating func findMoved(in census: Census) {
        guard !notFound.isEmpty else { return }
        let numbers = numbersByKey ?? indexByExactKey()
        numbersByKey = numbers
        guard !numbers.isEmpty else { return }
        for row in searchedCount..<census.count {
            guard let key = census[row].exactKey, let number = numbers[key], notFound.contains(number) else { continue }
            place(number, on: row)
            moved.insert(number)
        }
        searchedCount = census.count
    }

    /// For when the list is whole, and not before: only then may a mark settle for less, or a line change.
    mutating func findTheRest(in census: Census, marked: RowSet) {
        for number in moved { supersede(number) }
        var guesses = RowSet()
        for pair in Pairing(notFound, of: marks, in: census, avoiding: found.rows).pairs {
            let oldIndex = marks[pair.mark].index
            // The row may only resemble one that is missing for now: a pipe can be cut short without a sign.
            let isGuess = oldIndex >= census.count || (pair.likeness == .address && oldIndex != pair.row)
            // A guess must not stand in for a mark that the user has just made.
            if isGuess, marked.contains(pair.row) { continue }
            place(pair.mark, on: pair.row)
            if oldIndex != pair.row { moved.insert(pair.mark) }
            if isGuess {
                guesses.insert(pair.mark)
            } else {
                supersede(pair.mark)
            }
        }
        loose = LooseMarks(guesses.union(notFound), of: marks, beside: found.rows.union(marked), in: census)
    }

    /// Has lines without details written anew where they need them.
    mutating func tellTwinsApart(in census: Census) {
        guard marks.count <= Self.mostToGiveDetails else { return }
        for (number, mark) in marks.enumerated() where mark.details == nil && mark.index < census.count {
            guard case .standsFor(mark.index) = fates[number], census.hasTwins(mark.index) else { continue }
            supersede(number)
        }
    }

    /// The marks whose lines belong in a file that marks these rows, and the rows that those lines stand for.
    func lines(for marked: MarkSet, in census: Census) -> (numbers: RowSet, rows: RowSet) {
        let leftOut = loose.leftOut(of: marks, marked: marked.rows, in: census)
        var numbers = notFound.subtracting(leftOut)
        var covered = RowSet()
        for number in fates.indices where !leftOut.contains(number) {
            guard case .standsFor(let row) = fates[number], marked.rows.contains(row) else { continue }
            guard marked.label(of: row) == marks[number].label else { continue }
            numbers.insert(number)
            covered.insert(row)
        }
        return (numbers, covered)
    }

    private func indexByExactKey() -> [Int: Int] {
        var numbers = [Int: Int](minimumCapacity: notFound.count)
        for number in notFound {
            if let key = marks[number].exactKey { numbers[key] = number }
        }
        return numbers
    }

    private mutating func place(_ number: Int, on row: RowIndex) {
        fates[number] = .standsFor(row)
        notFound.remove(number)
        found.insert(row, label: marks[number].label)
    }

    private mutating func supersede(_ number: Int) {
        fates[number] = .superseded
        notFound.remove(number)
        supersededCount += 1
    }
}
