import Support

/// Not the standard library's shuffle: a seed has to give the same sample in every release.
enum Shuffle {
    static func rows(count: Int, seed: Int) -> [UInt32] {
        var random = SeededRandom(seed: seed)
        var rows = Array(0..<UInt32(clamping: count))
        for index in rows.indices { rows.swapAt(index, random.below(index + 1)) }
        return rows
    }

    /// For each row, its place among those.
    static func ranks(count: Int, seed: Int) -> [UInt32] {
        var ranks = [UInt32](repeating: 0, count: count)
        for (place, row) in rows(count: count, seed: seed).enumerated() { ranks[Int(row)] = UInt32(place) }
        return ranks
    }
}
