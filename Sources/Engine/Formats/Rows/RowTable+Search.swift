import Catalog
import Support

extension RowTable {
    /// Looks at the bytes where they lie, so a search of a million rows makes no strings.
    package func search(for query: Query, from first: RowIndex, checkpoint: Checkpoint) throws -> [UInt32] {
        let matcher = RowMatcher(query)
        var found: [UInt32] = []
        for (batch, batchStart) in zip(batches, starts) where batchStart + batch.count > first {
            try checkpoint()
            batch.bytes.withUnsafeBytes { bytes in
                for offset in max(0, first - batchStart)..<batch.count {
                    let entry = batch.entries[offset]
                    if matcher.matches(name: bytes.part(entry.name.range), address: bytes.part(entry.address.range)) {
                        found.append(UInt32(batchStart + offset))
                    }
                }
            }
        }
        return found
    }
}
