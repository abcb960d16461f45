import Support

/// Whether a search takes long enough to be seen, as one through a remote Parquet file does.
enum SearchClock: Equatable, Sendable {
    case idle
    case running(since: Seconds)
    case slow

    private static let patience: Seconds = 0.5

    mutating func tick(isSearching: Bool, at now: Seconds) {
        switch self {
        case _ where !isSearching: self = .idle
        case .idle: self = .running(since: now)
        case .running(let start) where now - start >= Self.patience: self = .slow
        case .running, .slow: break
        }
    }
}
