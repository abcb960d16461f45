import Catalog
import Support
import Testing

struct RowSetTests {
    @Test(arguments: [0, 1, 63, 64, 65, 200]) func allRowsAreTheFirstSoMany(count: Int) {
        let rows = RowSet(all: count)
        #expect(Array(rows) == Array(0..<count))
        #expect(rows.count == count)
        #expect(rows.last == (0..<count).last)
    }

    @Test(arguments: 0..<10) func itAgreesWithTheStandardSet(seed: Int) {
        var random = SeededRandom(seed: seed)
        let first = Set((0..<80).map { _ in random.below(130) })
        let second = Set((0..<80).map { _ in random.below(400) })
        let ours = RowSet(first)
        let theirs = RowSet(second)
        #expect(Array(ours) == first.sorted())
        #expect(Array(ours.union(theirs)) == first.union(second).sorted())
        #expect(Array(ours.subtracting(theirs)) == first.subtracting(second).sorted())
        #expect(Array(ours.symmetricDifference(theirs)) == first.symmetricDifference(second).sorted())
        #expect(ours.intersection(theirs).count == first.intersection(second).count)
    }

    @Test func aRowThatCameAndWentLeavesNoTrace() {
        var rows = RowSet([3])
        rows.insert(1000)
        rows.insert(1000)
        #expect(rows.count == 2)
        rows.remove(1000)
        #expect(rows == RowSet([3]))
        #expect(!rows.contains(1000))
    }
}
