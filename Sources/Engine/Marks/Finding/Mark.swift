import Catalog
import Support

/// A row as it is remembered: with enough about it to be found again in a list that has changed.
struct Mark: Hashable, Sendable {
    let index: RowIndex
    let fingerprint: Fingerprint
    /// A line of version 1 has none, nor has one that was written before the rows above it had been counted.
    let details: Details?
    var label: String?

    /// What tells a row from its twins, the rows with the same address and name.
    struct Details: Hashable, Sendable {
        /// 1 for the first of them in the list.
        let twinNumber: UInt32
        /// Of the row's record; 0 where a list has only names and addresses.
        let checksum: UInt32
    }
}

/// An address and a name as 64-bit hashes, so that a million marks need no million strings. It holds within one run.
struct Fingerprint: Hashable, Sendable {
    private static let noAddress: Int = hash(of: .empty)

    let address: Int
    let name: Int

    init(address: RawBytes, name: RawBytes) {
        self.address = Self.hash(of: address)
        self.name = Self.hash(of: name)
    }

    var hasAddress: Bool { address != Self.noAddress }

    private static func hash(of bytes: RawBytes) -> Int {
        var hasher = Hasher()
        hasher.combine(bytes: bytes)
        return hasher.finalize()
    }
}
