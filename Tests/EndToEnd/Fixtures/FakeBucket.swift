import CGlib
import Demo
import Support

/// The bucket `pets`, as Amazon's S3 reference describes `GetObject`, `ListObjectsV2` and Signature Version 4.
struct FakeBucket {
    static let keyID = "AKIDTEST"
    static let secret = "very/secret+key"
    static let token = "session-token"
    private static let keysInPage = 3

    let objects: [String: [UInt8]]
    var region = "us-east-1"
    var isPublic = false

    func reply(to visit: Visit) -> Reply {
        let parts = visit.path.split(separator: "?", maxSplits: 1)
        let path = Self.decode(parts[0])
        var query: [String: String] = [:]
        for pair in parts.dropFirst().flatMap({ $0.split(separator: "&") }) {
            query[String(pair.prefix { $0 != "=" })] = Self.decode(pair.drop { $0 != "=" }.dropFirst())
        }
        if let authorization = visit.headers["authorization"] {
            guard authorization.contains("/\(region)/") else {
                return Reply(400, headers: ["x-amz-bucket-region": region])
            }
            guard isSigned(visit, path: path, query: query) else { return Reply(403) }
        } else if !isPublic {
            return Reply(403)
        }
        if query["list-type"] == "2" { return listing(query) }
        guard let object = objects[String(path.trimmingPrefix("/pets/"))] else { return Reply(404) }
        return Reply.file(object, tag: "1", for: visit)
    }

    private func listing(_ query: [String: String]) -> Reply {
        let skipped = Int(query["continuation-token", default: ""].trimmingPrefix("a/b+=")) ?? 0
        let keys = objects.keys.filter { $0.hasPrefix(query["prefix"] ?? "") }.sorted().dropFirst(skipped)
        var xml = "<?xml version=\"1.0\"?><ListBucketResult xmlns=\"http://s3.amazonaws.com/doc/2006-03-01/\">"
        for key in keys.prefix(Self.keysInPage) {
            xml += "<Contents><Key>\(Self.encode(key, except: "/").replacing("%20", with: "+"))</Key></Contents>"
        }
        let isTruncated = keys.count > Self.keysInPage
        if isTruncated { xml += "<NextContinuationToken>a/b+=\(skipped + Self.keysInPage)</NextContinuationToken>" }
        xml += "<IsTruncated>\(isTruncated)</IsTruncated><EncodingType>url</EncodingType></ListBucketResult>"
        return Reply(body: Array(xml.utf8))
    }

    /// It works the signature out from what the request means, and not from how it was spelt.
    private func isSigned(_ visit: Visit, path: String, query: [String: String]) -> Bool {
        let form = /AWS4-HMAC-SHA256 Credential=AKIDTEST\/(\S+), ?SignedHeaders=(\S+), ?Signature=(\w+)/
        guard let (_, scope, names, signature) = visit.headers["authorization"]?.wholeMatch(of: form)?.output,
            let date = visit.headers["x-amz-date"], let digest = visit.headers["x-amz-content-sha256"]
        else { return false }
        let signed = names.split(separator: ";").map(String.init)
        guard visit.headers.keys.allSatisfy({ signed.contains($0) || !$0.hasPrefix("x-amz-") }) else { return false }

        let request = [
            "GET", Self.encode(path, except: "/"),
            query.sorted(by: <).map { "\($0)=\(Self.encode($1))" }.joined(separator: "&"),
            signed.map { "\($0):\(visit.headers[$0] ?? "")\n" }.joined(), String(names), digest,
        ].joined(separator: "\n")
        let requestDigest = String(cString: g_compute_checksum_for_string(G_CHECKSUM_SHA256, request, -1))
        let text = ["AWS4-HMAC-SHA256", date, String(scope), requestDigest].joined(separator: "\n")
        let steps = scope.split(separator: "/").map(String.init) + [text]
        let expected = steps.reduce(Array(("AWS4" + Self.secret).utf8), Self.hmac)
        return expected.map(\.hex).joined().lowercased() == signature
    }

    private static func hmac(key: [UInt8], text: String) -> [UInt8] {
        let hex = Array(String(cString: g_compute_hmac_for_string(G_CHECKSUM_SHA256, key, gsize(key.count), text, -1)))
        return stride(from: 0, to: hex.count, by: 2).compactMap { UInt8(String(hex[$0...$0 + 1]), radix: 16) }
    }

    private static func encode(_ text: String, except kept: String = "") -> String {
        String(cString: g_uri_escape_string(text, kept, 0))
    }

    static func decode(_ text: Substring) -> String {
        String(cString: g_uri_unescape_string(String(text), nil))
    }
}
