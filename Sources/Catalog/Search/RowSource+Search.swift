import Support

extension RowSource {
    /// Enough that a slow source is asked seldom, and few enough to hold in memory.
    private static var rowsPerFetch: Int { 1024 }

    package func search(for query: Query, from first: RowIndex, checkpoint: Checkpoint) throws -> [UInt32] {
        let matcher = RowMatcher(query)
        var found: [UInt32] = []
        for start in stride(from: first, to: count, by: Self.rowsPerFetch) {
            try checkpoint()
            let range = start..<min(start + Self.rowsPerFetch, count)
            let rows = try waitForRows(range, checkpoint: checkpoint)
            for (index, row) in zip(range, rows) where matcher.matches(row) {
                found.append(UInt32(index))
            }
        }
        return found
    }
}
