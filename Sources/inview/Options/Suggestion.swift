/// The word that someone probably meant.
enum Suggestion {
    static func `for`(_ typed: String, among words: [String]) -> String? {
        let scored = words.map {
            (
                word: $0,
                distance: typed.count > 3 && $0.hasPrefix(typed) ? 1 : distance(Array(typed.utf8), Array($0.utf8))
            )
        }
        guard let best = scored.min(by: { $0.distance < $1.distance }), best.distance <= (typed.count > 6 ? 2 : 1)
        else { return nil }
        return "did you mean \(best.word)?"
    }

    /// How many letters must be added, dropped, changed or swapped.
    private static func distance(_ first: [UInt8], _ second: [UInt8]) -> Int {
        var table = (0...first.count).map { row in (0...second.count).map { max(row, $0) } }
        for (row, letter) in first.enumerated() {
            for (column, other) in second.enumerated() {
                var best = min(
                    table[row][column + 1] + 1, table[row + 1][column] + 1,
                    table[row][column] + (letter == other ? 0 : 1))
                if row > 0, column > 0, letter == second[column - 1], other == first[row - 1] {
                    best = min(best, table[row - 1][column - 1] + 1)
                }
                table[row + 1][column + 1] = best
            }
        }
        return table[first.count][second.count]
    }
}
