import Fuzzing
import Support
import Testing

/// The fuzzer's checks, on seeded changes to its seeds.
struct PropertyTests {
    @Test(arguments: FuzzTarget.all.map(\.name))
    func aParserKeepsItsPromisesOnDamagedInput(name: String) throws {
        let target = try #require(FuzzTarget.all.first { $0.name == name })
        var vandal = Vandal(seeds: try target.seeds())
        for _ in 0..<1500 {
            let bytes = vandal.damagedSeed()
            #expect(throws: Never.self, "\(bytes)") { try target.check(bytes) }
        }
    }
}

/// Damages good input in the ways that parsers tend to overlook.
private struct Vandal {
    let seeds: [[UInt8]]
    var random = SeededRandom(seed: 1)

    mutating func damagedSeed() -> [UInt8] {
        var bytes = random.pick(seeds)
        let changes = random.below(5)
        for _ in 0..<changes where !bytes.isEmpty {
            splice(into: &bytes)
        }
        return bytes
    }

    private mutating func splice(into bytes: inout [UInt8]) {
        let start = random.below(bytes.count)
        let anyByte = UInt8(random.below(256))
        let pieceOfASeed = Array(random.pick(seeds).dropFirst(random.below(60)).prefix(12))
        let replacement = random.pick([[], [anyByte], [0xFF, 0xFF], pieceOfASeed])
        // A format that goes by offsets is refused at once unless its length stays.
        let removedCount = random.pick([0, 1, 2, 9, 9999] + Array(repeating: replacement.count, count: 5))
        bytes.replaceSubrange(start..<min(bytes.count, start + removedCount), with: replacement)
    }
}
