import Networking
import Support

/// What has arrived of one address.
package struct Payload: Sendable {
    package var bytes: [UInt8] = []
    package var total: Int?
    package var isWhole: Bool = false
    var entityTag: String?
    var lastModified: String?
    /// False for a compressed reply, whose offsets are not the file's.
    var isResumable: Bool = false

    init() {}

    init(whole bytes: [UInt8]) {
        self.bytes = bytes
        total = bytes.count
        isWhole = true
    }

    /// The start of a new reply.
    init(_ response: Response) {
        total = response.length
        entityTag = response.headers["etag"]
        lastModified = response.headers["last-modified"]
        isResumable = !response.isCompressed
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
            || (other.lastModified ?? lastModified) != lastModified
        {
            return false
        }
        bytes.removeLast(bytes.count - offset)
        total = numbers[2]
        return true
    }
}
