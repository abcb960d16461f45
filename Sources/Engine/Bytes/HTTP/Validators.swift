import Networking
import Support

/// What a server said about a file, by which it can later be asked whether the file is still the same.
struct Validators: Equatable, Sendable {
    var entityTag: String?
    var lastModified: String?
    /// False for a compressed reply, whose offsets are not the file's.
    var allowsRanges: Bool = false
    /// A digest of where the redirects led. A validator means nothing at another address.
    var origin: String = ""

    /// The header that asks whether the file has changed.
    var revalidationHeader: String? {
        if let entityTag { return "If-None-Match: \(entityTag)" }
        if let lastModified { return "If-Modified-Since: \(lastModified)" }
        return nil
    }

    /// The headers that ask for the rest, if the server can be trusted to notice that the file has changed.
    func resumeHeaders(from offset: Int) -> [String]? {
        // Where there is a tag the date may not be used, and a weak tag does not promise the same bytes.
        guard allowsRanges, offset > 0, let validator = entityTag ?? lastModified else { return nil }
        let isWeak = validator.hasPrefix("W/")
        guard !isWeak else { return nil }
        return ["Range: bytes=\(offset)-", "If-Range: \(validator)"]
    }

    /// Whether a later reply is of the same file. It need not repeat a validator, but may not have another.
    func agree(with later: Validators) -> Bool {
        let hasSameTag = later.entityTag == nil || later.entityTag == entityTag
        let hasSameDate = later.lastModified == nil || later.lastModified == lastModified
        return hasSameTag && hasSameDate && later.origin == origin
    }
}

extension Validators {
    init(of response: Response) {
        entityTag = response.headers[.entityTag]
        lastModified = response.headers[.lastModified]
        allowsRanges = !response.isCompressed
        origin = Digest.of([response.address.text])
    }
}
