/// Counts what comes up often, in memory that does not grow with the list: now and then, the rarer half is forgotten.
struct CommonThings<Key: Hashable, Example> {
    struct Entry {
        /// From the first time.
        let example: Example
        /// How many things had been counted before it.
        fileprivate let arrival: Int
        fileprivate(set) var count: Int
    }

    private let capacity: Int
    private var entries: [Key: Entry] = [:]
    private var total: Int = 0
    /// Whether a count may be too low.
    private(set) var hasForgotten: Bool = false

    init(capacity: Int) {
        self.capacity = capacity
    }

    subscript(key: Key) -> Entry? { entries[key] }

    /// Among equals the earlier comes first, since a dictionary's order differs from run to run.
    var commonestFirst: [Entry] {
        entries.values.sorted { first, second in
            if first.count != second.count { return first.count > second.count }
            return first.arrival < second.arrival
        }
    }

    mutating func count(_ key: Key, example: @autoclosure () -> Example) {
        if entries[key] == nil, entries.count >= capacity { forgetRarerHalf() }
        entries[key, default: Entry(example: example(), arrival: total, count: 0)].count += 1
        total += 1
    }

    private mutating func forgetRarerHalf() {
        let middle = entries.values.map(\.count).sorted()[entries.count / 2]
        entries = entries.filter { $0.value.count > middle }
        hasForgotten = true
    }
}
