import Imaging

/// What has arrived of one picture's file.
package struct Payload: Sendable {
    /// Connecting again costs about as much as receiving this.
    private static let cheapRemainder: Int = 24_000

    package private(set) var bytes: [UInt8] = []
    package private(set) var outline: JPEGOutline = JPEGOutline()
    package var total: Int?
    package var isWhole: Bool = false
    var validators: Validators = Validators()
    var caching: Caching = .forbidden
    /// From the disk cache, and not to be used until the server has vouched for it.
    var isStale: Bool = false

    init() {}

    package init(whole bytes: [UInt8]) {
        append(bytes)
        total = bytes.count
        isWhole = true
    }

    mutating func append(_ more: some Sequence<UInt8>) {
        bytes += more
        outline.read(bytes)
    }

    func covers(_ portion: Portion) -> Bool {
        if isWhole { return true }
        switch portion {
        case .whole: return false
        case .fitting(let box): return outline.shortcut(toFit: box) != nil
        }
    }

    /// Whether so little is missing that it is better to wait for it than to hang up.
    var isNearlyWhole: Bool {
        guard !isWhole, let total else { return false }
        return total - bytes.count < Self.cheapRemainder
    }
}
