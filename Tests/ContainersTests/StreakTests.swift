import Testing

@testable import Containers

struct StreakTests {
    func ranges(for rows: some Sequence<Int>) -> [Range<Int>] {
        var streak = Streak()
        return rows.map { streak.rows(from: $0, bytesInEach: 16_000) }
    }

    @Test func aFirstScreenIsReadWithNothingBeyondIt() {
        #expect(ranges(for: 0..<12).allSatisfy { $0.count == 1 })
    }

    @Test func rowsInRandomOrderAreReadOneByOne() {
        #expect(ranges(for: (0..<500).map { $0 * 7919 % 10_000 }).allSatisfy { $0.count == 1 })
    }

    @Test func aWholeFileTakesFewRequestsOfBoundedSize() {
        let all = ranges(for: 0..<5000)
        #expect(Set(all.map(\.upperBound)).count < 150)
        #expect(all.allSatisfy { $0.count * 16_000 <= 2_000_000 })
    }
}
