import Testing

@testable import Saving

struct OccurrencesTests {
    @Test(arguments: [0, 3, 100])
    func theCountsAreTheSameInMemoryAndOnDisk(mostInMemory: Int) throws {
        let occurrences = Occurrences(mostInMemory: mostInMemory)
        let counts = try "abacdeadefee".map { try occurrences.count(String($0)) }
        #expect(counts == [1, 1, 2, 1, 1, 1, 3, 2, 2, 1, 3, 4])
    }

    @Test func nothingIsForgottenOnceSQLitesCacheIsFull() throws {
        let occurrences = Occurrences(mostInMemory: 0)
        let names = (0..<250_000).map(String.init)
        #expect(try names.allSatisfy { try occurrences.count($0) == 1 })
        #expect(try names.prefix(5000).allSatisfy { try occurrences.count($0) == 2 })
    }
}
