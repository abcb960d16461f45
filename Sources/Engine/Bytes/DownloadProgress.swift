package struct DownloadProgress: Equatable, Sendable {
    /// Bytes that crossed the network for this operation.
    package var received: Int = 0
    /// Bytes of the file that are here, whoever fetched them.
    package var held: Int = 0
    package var total: Int?
    /// Why nothing is arriving, if nothing is.
    package var holdUp: String?
    /// Where redirects have led, if there were any.
    package var redirectedTo: String?

    package init() {}

    /// From 0 to 1, if the total is known.
    package var fraction: Double? {
        guard let total else { return nil }
        guard total > 0 else { return 0 }
        return min(1, Double(held) / Double(total))
    }
}
