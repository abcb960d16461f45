import Support

/// Which query parameters are taken to say who may fetch a file and until when, rather than which file.
package enum SignatureRule: String, CaseIterable, Sendable {
    case certain
    /// Also those that may name the file after all, such as `file_token`.
    case likely

    private static let certainNames: [String] = ["sig", "signature", "hmac", "expires", "expiry"]
    /// Of a signing scheme's own parameters, which are named like `X-Amz-Date`.
    private static let schemeEndings: [String] = ["-signature", "-credential", "-security-token", "-expires", "-date"]
    private static let likelyEndings: [String] = [
        "sig", "signature", "hmac", "token", "nonce", "credential", "policy", "exp", "expires", "expiry", "-date",
    ]

    fileprivate func covers(_ parameter: Substring) -> Bool {
        let name = parameter.prefix { $0 != "=" }.lowercased()
        switch self {
        case .certain where name.hasPrefix("x-"): return Self.schemeEndings.contains(where: name.hasSuffix)
        case .certain: return Self.certainNames.contains(name)
        case .likely: return Self.likelyEndings.contains(where: name.hasSuffix)
        }
    }
}

// A fingerprint recognises an address later without giving it away, so it may be stored.
extension WebAddress {
    package var fingerprint: String { Digest.of([text]) }

    /// The same for every signing of one address. Nil if it is not signed.
    package func unsignedFingerprint(by rule: SignatureRule) -> String? {
        guard let questionMark = text.firstIndex(of: "?") else { return nil }
        let parameters = text[questionMark...].dropFirst().split(separator: "&")
        let others = parameters.filter { !rule.covers($0) }
        guard others.count < parameters.count else { return nil }
        // The rule is part of it, so that one made by the strict rule is never matched by the loose one.
        return Digest.of([rule.rawValue, String(text[..<questionMark]), others.joined(separator: "&")])
    }

    package var isSigned: Bool { unsignedFingerprint(by: .likely) != nil }

    package var withoutQuery: String { String(text.prefix { $0 != "?" }) }

    package func has(fingerprint known: String) -> Bool {
        known == fingerprint || SignatureRule.allCases.contains { known == unsignedFingerprint(by: $0) }
    }
}
