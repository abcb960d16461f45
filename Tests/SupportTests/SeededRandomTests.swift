import Support
import Testing

struct SeededRandomTests {
    @Test func theSequenceIsSplitMix64() {
        var random = SeededRandom(seed: 0)
        #expect(random.next() == 0xE220_A839_7B1D_CDAF)
        #expect(random.next() == 0x6E78_9E6A_A1B9_65F4)
        #expect(random.next() == 0x06C4_5D18_8009_454F)
    }

    @Test func aSeedAlwaysGivesTheSameChoices() {
        var random = SeededRandom(seed: 7)
        #expect(random.below(100) == 38)
        #expect(random.below(100) == 1)
        #expect(random.pick(["a", "b", "c"]) == "c")
    }

    @Test func aSeedAlwaysGivesTheSameFractions() {
        var random = SeededRandom(seed: 7)
        #expect(random.between(0, 16_777_216) == 6_540_257)
        #expect(random.between(10, 16_777_226) == 281_670)
    }
}
