import Imaging
import Platform

/// What has arrived of one picture's file.
package struct Payload: Sendable {
    /// Connecting again costs about as much as receiving this.
    static let cheapRemainder: Int = 24_000
    /// A header comes with at least this much of its file, which is enough to tell most pictures apart.
    package static let shortestHeader: Int = 2048
    /// It is looked for again with each piece that arrives, so one that ends further in waits for the whole file.
    private static let longestHeader: Int = 1_000_000

    /// Stays the same while bytes are added, and tells this payload from one that started again.
    let serial: UInt64 = UInt64.random(in: .min ... .max)
    package private(set) var bytes: [UInt8] = []
    package private(set) var outline: JPEGOutline = JPEGOutline()
    package var total: Int?
    package var isWhole: Bool = false
    /// Where redirects led, if there were any.
    package internal(set) var redirectedTo: String?
    var validators: Validators = Validators()
    var caching: Caching = .forbidden
    /// From the disk cache, and not to be used until the server has vouched for it.
    var isStale: Bool = false
    /// Keeps the bytes counted as in flight, until whoever was given them lets go.
    var share: ByteBudget.Share?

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

    /// Throws as soon as the first bytes show that it is no picture, so that the rest is never fetched.
    mutating func appendToPicture(_ more: [UInt8]) throws {
        let wasJudged = bytes.count >= PictureFormat.longestTellingStart
        try bytes.makeRoom(for: more.count, to: "hold this picture's bytes")
        append(more)
        if !wasJudged { try PictureFormat.check(start: bytes) }
    }

    /// Without the memory for it, the bytes grow as they come, and may still turn out to fit.
    mutating func makeRoom(for size: Int) {
        if bytes.capacity < size, MemoryCap.allows(size) { bytes.reserveCapacity(size) }
    }

    /// Room that was made and never filled would count against whoever keeps the payload.
    mutating func giveUpSpareRoom() {
        guard bytes.capacity > 2 * bytes.count else { return }
        bytes = bytes.withUnsafeBufferPointer { Array($0) }
    }

    func covers(_ portion: Portion) -> Bool {
        if isWhole { return true }
        switch portion {
        case .whole: return false
        case .fitting(let box): return outline.shortcut(toFit: box) != nil
        case .header:
            guard let total, (Self.shortestHeader...Self.longestHeader).contains(bytes.count) else { return false }
            return (try? PictureInfo(headerOf: bytes, byteCount: total)) != nil
        }
    }

    /// Whether so little is missing that it is better to wait for it than to hang up.
    var isNearlyWhole: Bool {
        guard !isWhole, let total else { return false }
        return total - bytes.count < Self.cheapRemainder
    }
}
