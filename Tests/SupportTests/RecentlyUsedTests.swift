import Support
import Testing

struct RecentlyUsedTests {
    /// Full, with "a" the oldest.
    var cache = RecentlyUsed<String, Int>(budget: 3)

    init() {
        cache.insert(1, for: "a", cost: 1)
        cache.insert(2, for: "b", cost: 1)
        cache.insert(3, for: "c", cost: 1)
    }

    @Test mutating func usingAnEntrySavesIt() {
        #expect(cache.use("a") == 1)
        #expect(cache.insert(4, for: "d", cost: 1) == ["b"])
        #expect(cache["b"] == nil)
    }

    @Test mutating func lookingAtAnEntryDoesNotSaveIt() {
        #expect(cache["a"] == 1)
        #expect(cache.insert(4, for: "d", cost: 1) == ["a"])
    }

    @Test mutating func pinnedEntriesAndTheNewOneStayEvenOverBudget() {
        let evicted = cache.insert(4, for: "d", cost: 10) { $0 == "b" }
        #expect(evicted == ["a", "c"])
        #expect(cache.cost == 11)
    }

    @Test mutating func aReplacedEntryCostsOnlyOnce() {
        #expect(cache.insert(9, for: "a", cost: 1) == [])
        #expect(cache["a"] == 9)
        #expect(cache.cost == 3)
    }

    @Test func evictionGoesAnEighthBelowTheBudget() {
        var large = RecentlyUsed<Int, Int>(budget: 16)
        for key in 0..<16 {
            large.insert(key, for: key, cost: 1)
        }
        #expect(large.insert(16, for: 16, cost: 1) == [0, 1, 2])
    }
}
