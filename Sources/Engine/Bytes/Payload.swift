import Imaging
import Networking
import Support

/// What has arrived of one address.
package struct Payload: Sendable {

    /// Connecting again costs about as much as receiving this.
    private static let cheapRemainder: Int = 24_000

    package private(set) var bytes: [UInt8] = []
    package var total: Int?
    package var isWhole: Bool = false
    var entityTag: String?
    var lastModified: String?
    /// False for a compressed reply, whose offsets are not the file's.
    var isResumable: Bool = false
    /// A digest of where the redirects led. A validator means nothing at another address.
    var origin: String = ""
    /// Nil if it may not go into the disk cache.
    var freshness: Freshness?
    /// From the disk cache, and not to be used until the server has vouched for it.
    var isStale: Bool = false
    package private(set) var outline: JPEGOutline = JPEGOutline()

    init() {}

    package init(whole bytes: [UInt8]) {
        append(bytes)
        total = bytes.count
        isWhole = true
    }

    /// The start of a new reply.
    init(_ response: Response) {
        total = response.length
        entityTag = response.headers["etag"]
        lastModified = response.headers["last-modified"]
        isResumable = !response.isCompressed
        origin = Digest.of([response.address.text])
        freshness = Freshness(of: response)
    }

    mutating func append(_ more: some Sequence<UInt8>) {
        bytes += more
        outline.read(bytes)
    }

    func covers(_ portion: Portion) -> Bool {
        guard case .fitting(let box) = portion, !isWhole else { return isWhole }
        return outline.shortcut(toFit: box) != nil
    }

    var isNearlyWhole: Bool { !isWhole && total.map { $0 - bytes.count < Self.cheapRemainder } == true }

    /// The header that asks whether it has changed.
    var revalidationHeader: String? {
        entityTag.map { "If-None-Match: \($0)" } ?? lastModified.map { "If-Modified-Since: \($0)" }
    }

    /// The headers that ask for the rest, if the server can be trusted to notice that the file has changed.
    var resumeHeaders: [String]? {
        // A weak tag does not promise the same bytes, and where there is a tag the date may not be used.
        guard isResumable, !bytes.isEmpty, let validator = entityTag ?? lastModified, !validator.hasPrefix("W/") else {
            return nil
        }
        return ["Range: bytes=\(bytes.count)-", "If-Range: \(validator)"]
    }

    /// Prepares for the body of a 206. False unless that really continues these bytes.
    mutating func continues(with response: Response, from offset: Int) -> Bool {
        let numbers = (response.headers["content-range"] ?? "").split { !$0.isNumber }.map { Int($0) }
        let other = Payload(response)
        guard numbers.first == offset, numbers.count == 3, offset <= bytes.count, other.isResumable else {
            return false
        }
        if offset == 0 {
            self = other
        } else if (total ?? numbers[2]) != numbers[2] || (other.entityTag ?? entityTag) != entityTag
            || (other.lastModified ?? lastModified) != lastModified || other.origin != origin
        {
            return false
        }
        if offset < bytes.count { (bytes, outline) = (Array(bytes[..<offset]), JPEGOutline()) }
        (total, freshness, isStale) = (numbers[2], other.freshness, false)
        return true
    }
}
