extension Sequence {
    /// In their order. Of those with one key, the first.
    package func withoutRepeats<Key: Hashable>(of key: (Element) -> Key) -> [Element] {
        var seen: Set<Key> = []
        return filter { seen.insert(key($0)).inserted }
    }
}

extension Sequence where Element: Hashable {
    package func withoutRepeats() -> [Element] { withoutRepeats(of: \.self) }
}
