import Platform
import Support

/// How much of a list may be held in memory. Whoever keeps all the rows asks before keeping each batch.
package struct RowAllowance: Sendable {
    /// Not a `Failure`, which a reader would take for a fault in one source or folder, and read on after.
    package struct Exhausted: Error, CustomStringConvertible {
        package let description: String
    }

    /// For pictures on their way to the screen, and for the program itself.
    private static let reserve: Int = 256_000_000
    /// For a row's place in a search and in a shuffle, and for the copies that these make as they grow.
    private static let orderBytesPerRow: Int = 16
    /// A list this small fits anywhere, so the start is spared a look at the caps.
    private static let surelyFits: Int = 4_000_000

    private let caps: @Sendable () -> [MemoryCap]
    private let rowLimit: Int
    private var rowCount: Int = 0
    private var cost: Int = 0

    package init(
        under caps: @autoclosure @escaping @Sendable () -> [MemoryCap] = MemoryCap.all, rowLimit: Int = Limits.keptRows
    ) {
        self.caps = caps
        self.rowLimit = rowLimit
    }

    /// Once it has refused a batch, it refuses every later one.
    package mutating func admit(_ batch: RowBatch) throws(Exhausted) {
        try admit(rowCount: batch.count, holding: batch.memoryCost)
    }

    /// Rows that are read on demand hold no memory, but for their places in a search or a shuffle.
    mutating func admit(rowCount count: Int, holding bytes: Int) throws(Exhausted) {
        rowCount += count
        cost += bytes + count * Self.orderBytesPerRow
        guard rowCount <= rowLimit else { throw Self.refusal(at: Format.count(rowLimit, "row")) }
        guard cost > Self.surelyFits, let byteLimit = caps().map(Self.share).min(), cost > byteLimit else { return }
        throw Self.refusal(at: "\(Format.bytes(byteLimit)) of memory")
    }

    /// What a list may take under one cap. A large machine keeps an eighth for others, and under a small cap each
    /// reserve shrinks to three eighths.
    static func share(of cap: MemoryCap) -> Int {
        let eighth = cap.bytes / 8
        let reserved = reserve.clamped(to: eighth...3 * eighth)
        let idle = min(idleBytes(countedAs: cap.measure), 3 * eighth)
        return cap.bytes - reserved - idle
    }

    /// What is mapped and mostly left untouched: the threads' stacks, and besides them libraries and malloc's arenas.
    private static func idleBytes(countedAs measure: MemoryCap.Measure) -> Int {
        switch measure {
        case .resident: 0
        case .data: 64_000_000
        case .addressSpace: 256_000_000
        }
    }

    private static func refusal(at limit: String) -> Exhausted {
        Exhausted(description: "over the limit of \(limit) for a list; the rest is not read, so split it")
    }
}
