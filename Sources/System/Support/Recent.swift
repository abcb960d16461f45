/// The latest few of some measurement.
package struct Recent<Value> {
    private let limit: Int
    /// The oldest first.
    package private(set) var values: [Value] = []

    package init(limit: Int) {
        self.limit = limit
    }

    package mutating func append(_ value: Value) {
        values.append(value)
        if values.count > limit { values.removeFirst() }
    }
}

extension Recent: Sendable where Value: Sendable {}

extension Array where Element: Comparable {
    /// Of two in the middle, the greater.
    package var middleValue: Element? {
        isEmpty ? nil : sorted()[count / 2]
    }
}
