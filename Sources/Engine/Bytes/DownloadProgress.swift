package struct DownloadProgress: Equatable, Sendable {
    /// Bytes that crossed the network for this operation.
    package var received: Int = 0
    /// Bytes of the file that are here, whoever fetched them.
    package var held: Int = 0
    package var total: Int?
    /// Why nothing is arriving, if nothing is.
    package var holdUp: String?

    package init() {}

    package var fraction: Double? { total.map { $0 > 0 ? min(1, Double(held) / Double($0)) : 0 } }
}
