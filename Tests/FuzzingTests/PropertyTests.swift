import Fuzzing
import Support
import Testing

/// The fuzzer's checks, on seeded changes to its seeds.
struct PropertyTests {
    @Test(arguments: FuzzTarget.all.map(\.name)) func aParserKeepsItsPromisesOnDamagedInput(name: String) throws {
        let target = try #require(FuzzTarget.all.first { $0.name == name })
        let seeds = try target.seeds()
        var random = SeededRandom(seed: 1)
        for _ in 0..<1500 {
            var bytes = random.pick(seeds)
            for _ in 0..<random.below(5) where !bytes.isEmpty {
                let start = random.below(bytes.count)
                let splices = [
                    [], [UInt8(random.below(256))], [0xFF, 0xFF],
                    Array(random.pick(seeds).dropFirst(random.below(60)).prefix(12)),
                ]
                bytes.replaceSubrange(
                    start..<min(bytes.count, start + random.pick([0, 1, 2, 9, 9999])), with: random.pick(splices))
            }
            #expect(throws: Never.self, "\(bytes)") { try target.check(bytes) }
        }
    }
}
