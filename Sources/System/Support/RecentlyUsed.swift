/// A dictionary with a budget: past it, the entries used longest ago go.
package struct RecentlyUsed<Key: Hashable, Value> {
    private struct Entry {
        let value: Value
        let cost: Int
        var lastUse: Int
    }

    private let budget: Int
    private var entries: [Key: Entry] = [:]
    private var uses: Int = 0
    package private(set) var cost: Int = 0

    package init(budget: Int) {
        self.budget = budget
    }

    /// Looks without counting as a use.
    package subscript(key: Key) -> Value? { entries[key]?.value }

    @discardableResult
    package mutating func use(_ key: Key) -> Value? {
        uses += 1
        entries[key]?.lastUse = uses
        return entries[key]?.value
    }

    /// Returns the keys that went to make room. The new entry stays, and so do those that `isPinned` names.
    @discardableResult
    package mutating func insert(
        _ value: Value, for key: Key, cost newCost: Int, isPinned: (Key) -> Bool = { _ in false }
    ) -> [Key] {
        remove(key)
        uses += 1
        entries[key] = Entry(value: value, cost: newCost, lastUse: uses)
        cost += newCost
        guard cost > budget else { return [] }
        var evicted: [Key] = []
        // Going an eighth below the budget spreads the cost of sorting over many inserts.
        for (old, _) in entries.sorted(by: { $0.value.lastUse < $1.value.lastUse }) where old != key && !isPinned(old) {
            if cost <= budget - budget / 8 { break }
            remove(old)
            evicted.append(old)
        }
        return evicted
    }

    package mutating func remove(_ key: Key) {
        cost -= entries.removeValue(forKey: key)?.cost ?? 0
    }

    package mutating func removeAll() {
        entries = [:]
        cost = 0
    }
}
