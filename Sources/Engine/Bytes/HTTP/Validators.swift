import Imaging
import Networking
import Support

/// What a server said about a file, by which it can later be asked whether the file is still the same.
struct Validators: Equatable, Sendable {
    var entityTag: String?
    var lastModified: String?
    /// False for a compressed reply, whose offsets are not the file's, and for a date too young to go by.
    var allowsRanges: Bool = false
    /// The fingerprint of where the redirects led. A validator means nothing at another address.
    var origin: String = ""

    /// The header that asks whether the file has changed.
    var revalidationHeader: String? {
        if let entityTag { return "If-None-Match: \(entityTag)" }
        if let lastModified { return "If-Modified-Since: \(lastModified)" }
        return nil
    }

    /// One by which the server can be trusted to notice that the file has changed.
    var strongValidator: String? {
        // Where there is a tag the date may not be used, and a weak tag does not promise the same bytes.
        guard allowsRanges, let validator = entityTag ?? lastModified else { return nil }
        let isWeak = validator.hasPrefix("W/")
        return isWeak ? nil : validator
    }

    /// The headers that ask for the rest, if that is safe.
    func resumeHeaders(from offset: Int, upTo limit: Int? = nil) -> [String]? {
        guard offset > 0, let strongValidator else { return nil }
        return [rangeHeader(from: offset, upTo: limit), "If-Range: \(strongValidator)"]
    }

    /// Whether a later reply is of the same file. It need not repeat a validator, but may not have another.
    func agree(with response: Response) -> Bool {
        let later = Validators(of: response)
        let hasSameTag = later.entityTag == nil || later.entityTag == entityTag
        let hasSameDate = later.lastModified == nil || later.lastModified == lastModified
        return hasSameTag && hasSameDate && response.address.has(fingerprint: origin)
    }
}

extension Validators {
    /// A tag as long as an MD5 sum in hexadecimal is made from the file's content, or is unique in some other way.
    private static let shortestUniqueTag: Int = 32

    init(of response: Response) {
        if let tag = response.headers[.entityTag], !tag.isEmpty { entityTag = tag }
        if let date = response.headers[.lastModified], !date.isEmpty { lastModified = date }
        allowsRanges = !response.isCompressed && (entityTag != nil || !Self.hasJustChanged(response))
        origin = unsignedOrigin(at: response.address) ?? response.address.fingerprint
    }

    /// A file may change again within the same second, and keep its date (RFC 9110, 8.8.2.2).
    private static func hasJustChanged(_ response: Response) -> Bool {
        guard let changed = response.date(in: .lastModified), let sent = response.date(in: .date) else { return false }
        return changed >= sent
    }

    /// Nil unless the tag still means this file when the address is signed afresh. In `/download?token=…` only the
    /// token says which file is meant, and two files may well have the same short tag.
    private func unsignedOrigin(at address: WebAddress) -> String? {
        guard let entityTag, !entityTag.hasPrefix("W/") else { return nil }
        if entityTag.count >= Self.shortestUniqueTag { return address.unsignedFingerprint(by: .likely) }
        let namesItsPicture = PictureFormat.stem(ofName: address.withoutQuery) != nil
        return namesItsPicture ? address.unsignedFingerprint(by: .certain) : nil
    }
}
