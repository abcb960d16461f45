extension Comparable {
    @inlinable package func clamped(to range: ClosedRange<Self>) -> Self {
        min(max(self, range.lowerBound), range.upperBound)
    }
}

extension CaseIterable where Self: Equatable {
    /// The case after this one, or the first after the last.
    package var next: Self {
        Self.allCases.drop { $0 != self }.dropFirst().first ?? Self.allCases.first ?? self
    }
}
