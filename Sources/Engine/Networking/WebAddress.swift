import Support

/// An http(s) address, or the one behind `s3://` or `hf://`. It is kept as text, because Foundation's `URL` encodes
/// some addresses twice.
package struct WebAddress: Equatable, Sendable {
    private static let plainPrefix: String = "http://"
    private static let securePrefix: String = "https://"

    /// Escaped as it goes on the wire.
    package let text: String
    package let isSecure: Bool
    package let host: String
    /// The host, with the port unless that is the scheme's own.
    package let authority: String
    /// The same, with an international name as DNS knows it.
    let asciiAuthority: String
    /// The port, unless it is the scheme's own.
    let unusualPort: String?
    var service: Service?

    package init(_ text: String) throws {
        if let service = try Self.service(of: text) {
            try self.init(service)
        } else {
            try self.init(http: text)
        }
    }

    init(_ service: Service) throws {
        try self.init(http: service.url)
        self.service = service
    }

    private init(http text: String) throws {
        guard text.withRawBytes(Self.hasHTTPPrefix) else { throw Failure("not an http(s) address") }
        self.text = Self.encodedOnce(Array(text.utf8))
        guard let url = CurlURL(self.text), let host = url.host?.lowercased() else {
            throw Failure("not a valid address")
        }
        guard let asciiHost = Self.inASCII(host) else { throw Failure("not a valid host name: \(host.harmless)") }
        self.host = host
        unusualPort = url.unusualPort
        isSecure = text.withRawBytes { $0.starts(ignoringCase: Self.securePrefix) }
        if let port = unusualPort {
            authority = "\(host):\(port)"
            asciiAuthority = "\(asciiHost):\(port)"
        } else {
            authority = host
            asciiAuthority = asciiHost
        }
    }

    /// Whether the host is an IP address, which needs no look-up.
    var hasNumericHost: Bool {
        let isVersion6 = host.hasPrefix("[")
        let isVersion4 = host.utf8.allSatisfy { $0.isDigit || $0 == UInt8(ascii: ".") }
        return isVersion6 || isVersion4
    }

    package static func isWeb(_ text: String) -> Bool {
        text.withRawBytes(hasWebPrefix)
    }

    /// Where a list's entry leads from here; nil unless that is on the network.
    package func resolving(_ reference: String) -> WebAddress? {
        if Self.isWeb(reference) { return try? WebAddress(reference) }
        guard let service, Self.scheme(of: reference) == nil, !reference.hasPrefix("//") else {
            return resolvingOverHTTP(reference)
        }
        return try? WebAddress(Self.join(reference, toFolderOf: service.written))
    }

    /// Where a server's reference leads; nil unless that is an http(s) address.
    func resolvingOverHTTP(_ reference: String) -> WebAddress? {
        if reference.withRawBytes(Self.hasHTTPPrefix) { return try? WebAddress(reference) }
        if reference.hasPrefix("//") {
            let scheme = isSecure ? "https:" : "http:"
            return try? WebAddress(scheme + reference)
        }
        guard Self.scheme(of: reference) == nil else { return nil }
        let encoded = Self.encodedOnce(Array(reference.utf8))
        guard let resolved = CurlURL(encoded, relativeTo: text)?.text else { return nil }
        return try? WebAddress(resolved)
    }

    /// With `/./` and `/../` worked out, as libcurl does when it parses an address.
    var withoutDotSegments: WebAddress {
        guard text.contains("/."), let tidied = CurlURL(text)?.text else { return self }
        return (try? WebAddress(tidied)) ?? self
    }

    package static func scheme(of text: String) -> String? {
        guard text.withRawBytes({ $0.find(":") != nil }) else { return nil }
        let name = text.utf8.prefix { $0.isLetter || $0.isDigit || "+-.".utf8.contains($0) }
        let afterName = text.utf8.dropFirst(name.count).first
        guard let first = name.first, first.isLetter, afterName == UInt8(ascii: ":") else { return nil }
        return String(utf8: name).lowercased()
    }

    /// Escapes spaces, control characters and non-ASCII bytes after the host, and nothing else: an existing escape
    /// or a signed query must stay byte for byte.
    static func encodedOnce(_ bytes: [UInt8]) -> String {
        let pathStart = startOfPath(in: bytes)
        var encoded: [UInt8] = []
        for (index, byte) in bytes.enumerated() {
            let isInHost = index < pathStart
            if byte.isSpaceOrControl || (!byte.isASCII && !isInHost) {
                encoded += "%\(byte.hex)".utf8
            } else {
                encoded.append(byte)
            }
        }
        return String(utf8: encoded)
    }

    /// Where the scheme and the host end. A relative reference has neither.
    private static func startOfPath(in bytes: [UInt8]) -> Int {
        let hasHost = bytes.has("//") || bytes.withUnsafeBytes(hasHTTPPrefix)
        guard hasHost, let slashes = bytes.firstIndex(of: UInt8(ascii: "/")) else { return bytes.startIndex }
        let fromHost = bytes[slashes...].dropFirst("//".utf8.count)
        return fromHost.firstIndex { "/?#".utf8.contains($0) } ?? bytes.endIndex
    }

    private static func hasWebPrefix(_ bytes: RawBytes) -> Bool {
        hasHTTPPrefix(bytes) || Service.prefixes.contains { bytes.starts(ignoringCase: $0) }
    }

    package static func hasHTTPPrefix(_ bytes: RawBytes) -> Bool {
        bytes.starts(ignoringCase: plainPrefix) || bytes.starts(ignoringCase: securePrefix)
    }
}

extension UInt8 {
    fileprivate var isASCII: Bool { Unicode.Scalar(self).isASCII }
    fileprivate var isSpaceOrControl: Bool { self <= UInt8(ascii: " ") || self == UInt8(ascii: "\u{7F}") }
}
