extension Int {
    /// How many parts of that size it takes to hold this many. Neither may be negative.
    @inlinable package func dividedRoundingUp(by divisor: Int) -> Int {
        (self + divisor - 1) / divisor
    }
}
