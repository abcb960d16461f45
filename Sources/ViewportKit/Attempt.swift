/// One try at one key. A key that leaves the view and comes back gets a new attempt, with a new number.
public struct Attempt<Key: Hashable & Sendable>: Hashable, Sendable {
    /// What is being worked on.
    public let key: Key
    /// Counts from 1, and is never given out twice.
    public let number: Int
}
