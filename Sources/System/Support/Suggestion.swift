/// The word that someone probably meant.
package enum Suggestion {
    /// A beginning of this many letters counts as one slip, however much is missing.
    private static let shortestAbbreviation: Int = 4
    /// From this length on, a word may have two slips in it.
    private static let longWord: Int = 7

    package static func `for`(_ typed: String, among words: [String]) -> String? {
        nearest(to: typed, among: words).map { "did you mean \($0)?" }
    }

    package static func nearest(to typed: String, among words: [String]) -> String? {
        func slips(from word: String) -> Int {
            if typed.count >= shortestAbbreviation, word.hasPrefix(typed) { return 1 }
            // Either may come from a list, and be of any length.
            guard abs(typed.utf8.count - word.utf8.count) < longWord else { return longWord }
            return distance(Array(typed.utf8), Array(word.utf8))
        }
        let allowedSlips = typed.count >= longWord ? 2 : 1
        guard let nearest = words.min(by: { slips(from: $0) < slips(from: $1) }), slips(from: nearest) <= allowedSlips
        else { return nil }
        return nearest
    }

    /// How many letters must be added, dropped, changed or swapped.
    private static func distance(_ first: [UInt8], _ second: [UInt8]) -> Int {
        // table[row][column] is the distance between so many letters of the first and of the second.
        var table = Array(repeating: Array(0...second.count), count: first.count + 1)
        for (row, letter) in first.enumerated() {
            table[row + 1][0] = row + 1
            for (column, other) in second.enumerated() {
                let dropped = table[row][column + 1] + 1
                let added = table[row + 1][column] + 1
                let keptOrChanged = table[row][column] + (letter == other ? 0 : 1)
                var best = min(dropped, added, keptOrChanged)
                if row > 0, column > 0, letter == second[column - 1], other == first[row - 1] {
                    let swapped = table[row - 1][column - 1] + 1
                    best = min(best, swapped)
                }
                table[row + 1][column + 1] = best
            }
        }
        return table[first.count][second.count]
    }
}
