/// A dictionary with a budget: past it, the entries used longest ago go.
package struct RecentlyUsed<Key: Hashable, Value> {
    private struct Entry {
        let value: Value
        let cost: Int
        var lastUse: Int
    }

    private let budget: Int
    private var entries: [Key: Entry] = [:]
    /// Counts up with every use, and so says which was earlier.
    private var clock: Int = 0
    package private(set) var cost: Int = 0

    package init(budget: Int) {
        self.budget = budget
    }

    /// Looks without counting as a use.
    package subscript(key: Key) -> Value? { entries[key]?.value }

    package var values: [Value] { entries.values.map(\.value) }

    @discardableResult
    package mutating func use(_ key: Key) -> Value? {
        clock += 1
        entries[key]?.lastUse = clock
        return entries[key]?.value
    }

    /// Returns the keys that went to make room. The new entry stays, and so do those that `isPinned` names.
    @discardableResult
    package mutating func insert(
        _ value: Value, for key: Key, cost newCost: Int, isPinned: (Key) -> Bool = { _ in false }
    ) -> [Key] {
        remove(key)
        clock += 1
        entries[key] = Entry(value: value, cost: newCost, lastUse: clock)
        cost += newCost
        guard cost > budget else { return [] }
        return evictOldest { $0 == key || isPinned($0) }
    }

    package mutating func remove(_ key: Key) {
        guard let removed = entries.removeValue(forKey: key) else { return }
        cost -= removed.cost
    }

    package mutating func removeAll() {
        entries = [:]
        cost = 0
    }

    private mutating func evictOldest(sparing isSpared: (Key) -> Bool) -> [Key] {
        // Going an eighth below the budget spreads the cost of sorting over many inserts.
        let goal = budget - budget / 8
        let oldestFirst = entries.sorted { $0.value.lastUse < $1.value.lastUse }
        var evicted: [Key] = []
        for (key, _) in oldestFirst {
            if cost <= goal { break }
            if isSpared(key) { continue }
            remove(key)
            evicted.append(key)
        }
        return evicted
    }
}
