import Support

// A fingerprint recognises an address later without giving it away, so it may be stored.
extension WebAddress {
    /// How the names of query parameters end that say who may fetch a file and until when, rather than which file.
    private static let signatureEndings: [String] = [
        "sig", "signature", "hmac", "token", "nonce", "credential", "policy", "exp", "expires", "expiry", "-date",
    ]

    package var fingerprint: String { Digest.of([text]) }

    /// The same for every signing of one address. Nil if it is not signed.
    package var unsignedFingerprint: String? {
        guard let questionMark = text.firstIndex(of: "?") else { return nil }
        let parameters = text[questionMark...].dropFirst().split(separator: "&")
        let others = parameters.filter { !Self.belongsToSignature($0) }
        guard others.count < parameters.count else { return nil }
        return Digest.of([String(text[..<questionMark]), others.joined(separator: "&")])
    }

    package func has(fingerprint known: String) -> Bool {
        known == fingerprint || known == unsignedFingerprint
    }

    private static func belongsToSignature(_ parameter: Substring) -> Bool {
        let name = parameter.prefix { $0 != "=" }.lowercased()
        return signatureEndings.contains(where: name.hasSuffix)
    }
}
