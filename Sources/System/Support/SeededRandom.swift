/// SplitMix64: one seed gives one sequence, on every machine.
package struct SeededRandom: RandomNumberGenerator, Sendable {
    /// As many bits as a `Float` holds exactly.
    private static let fractionBits: Int = 24

    private var state: UInt64

    package init(seed: Int) {
        state = UInt64(truncatingIfNeeded: seed)
    }

    /// The constants and shifts are the published algorithm's.
    package mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        var mixed = state
        mixed ^= mixed >> 30
        mixed &*= 0xBF58_476D_1CE4_E5B9
        mixed ^= mixed >> 27
        mixed &*= 0x94D0_49BB_1331_11EB
        mixed ^= mixed >> 31
        return mixed
    }

    /// Unlike `Int.random`, this mapping will not change with the standard library.
    package mutating func below(_ limit: Int) -> Int {
        // The high half of the product is the limit times a fraction below one.
        let product = next().multipliedFullWidth(by: UInt64(limit))
        return Int(product.high)
    }

    package mutating func between(_ low: Float, _ high: Float) -> Float {
        let stepCount = 1 << Self.fractionBits
        let step = below(stepCount)
        return low + (high - low) * Float(step) / Float(stepCount)
    }

    package mutating func pick<Element>(_ elements: [Element]) -> Element {
        elements[below(elements.count)]
    }
}
