import Platform
import Support

/// `s3://bucket/key`. The key is as it is stored, without escapes.
package struct BucketPath: Sendable {
    static let prefix: String = "s3://"
    private static let usualRegion: String = "us-east-1"
    private static let profile: Result<AWSProfile, any Error> = Result { try AWSProfile(variable: System.variable) }
    /// What buckets have said of themselves. It counts for more than the user's setting.
    private static let regions: Locked<[String: String]> = Locked([:])

    package let bucket: String
    package let key: String

    /// Nil for any other kind of address.
    package init?(_ text: String) {
        guard text.withRawBytes({ $0.starts(ignoringCase: Self.prefix) }) else { return nil }
        let rest = text.utf8.dropFirst(Self.prefix.utf8.count)
        let name = rest.prefix { !$0.is("/") }
        bucket = String(utf8: name)
        key = String(utf8: rest.dropFirst(name.count + 1))
    }

    package func address(of key: String) -> String { "\(Self.prefix)\(bucket)/\(key)" }

    /// Of one page of the keys that start alike.
    package func listing(of keyPrefix: String, after token: String?) throws -> WebAddress {
        // The query is signed as it is written, and the service expects it sorted.
        var parameters = ["encoding-type=url", "list-type=2", "prefix=\(PercentEscapes.encode(keyPrefix))"]
        if let token { parameters.insert("continuation-token=\(PercentEscapes.encode(token))", at: 0) }
        return try WebAddress(service(at: "/?" + parameters.joined(separator: "&")))
    }

    func service() throws -> Service {
        try service(at: "/" + PercentEscapes.encode(path: key))
    }

    /// The same request in the bucket's own region. Nil unless that is news.
    static func relocate(_ old: Service, to region: String) -> Service? {
        guard case .bucket(let name, let asked, _) = old.access, region != asked, isHostLabel(region) else {
            return nil
        }
        guard let path = BucketPath(old.written), let oldRoot = try? path.root(in: asked) else { return nil }
        regions.withLock { $0[name] = region }
        return try? path.service(at: String(utf8: old.url.utf8.dropFirst(oldRoot.utf8.count)))
    }

    private func service(at pathAndQuery: String) throws -> Service {
        // It may come from a list, and becomes part of a host's name.
        let isName = bucket.split(separator: ".", omittingEmptySubsequences: false).allSatisfy(Self.isHostLabel)
        guard isName else { throw Failure("not a valid bucket name") }
        let profile = try Self.profile.get()
        let region = Self.regions.current[bucket] ?? profile.region ?? Self.usualRegion
        return Service(
            written: address(of: key), url: try root(in: region) + pathAndQuery,
            access: .bucket(name: bucket, region: region, keys: profile.keys))
    }

    private func root(in region: String) throws -> String {
        if let endpoint = try Self.profile.get().endpoint { return "\(endpoint)/\(bucket)" }
        guard Self.isHostLabel(region) else { throw Failure("\(region) is not a valid region") }
        let host = "s3.\(region).amazonaws.com" + (region.hasPrefix("cn-") ? ".cn" : "")
        // AWS's certificate covers one label of small letters before its host.
        let fitsHost = !bucket.contains { $0 == "." || $0 == "_" || $0.isUppercase }
        return fitsHost ? "https://\(bucket).\(host)" : "https://\(host)/\(bucket)"
    }

    private static func isHostLabel(_ text: some StringProtocol) -> Bool {
        !text.isEmpty && text.utf8.allSatisfy { $0.isLetter || $0.isDigit || $0.is("-") || $0.is("_") }
    }
}
