import Foundation
import Support

/// AWS's Signature Version 4, for a GET. libcurl has it too, but 8.14 signs a plus in the query as a space, and the
/// token for a listing's next page often has one.
struct BucketSignature {
    private static let algorithm: String = "AWS4-HMAC-SHA256"
    private static let dayLength: Int = "20240131".count

    let keys: AccessKeys
    let region: String

    /// The header lines to add. The address has to be escaped, and its query sorted, as the service would do it.
    func lines(forGetting address: String, with headers: [HeaderLine]) -> [String] {
        if headers.contains(where: { $0.name == "authorization" }) { return [] }
        let afterScheme = address.drop { $0 != ":" }.dropFirst("://".count)
        let authority = afterScheme.prefix { $0 != "/" }
        let path = afterScheme.dropFirst(authority.count).prefix { $0 != "?" }
        let query = afterScheme.drop { $0 != "?" }.dropFirst()

        let time = Self.timeNow
        var added = ["host": String(authority.split(separator: "@").last ?? ""), "x-amz-date": time]
        var signed = added
        for header in headers where header.name == "host" || header.name.hasPrefix("x-amz-") {
            signed[header.name] = header.value.trimmed
            added[header.name] = nil
        }
        let sorted = signed.sorted { $0.key < $1.key }
        let names = sorted.map(\.key).joined(separator: ";")
        let values = sorted.map { "\($0.key):\($0.value)\n" }.joined()
        let request = ["GET", String(path), String(query), values, names, AccessKeys.digestOfNoBody]

        let scope = [String(time.prefix(Self.dayLength)), region, "s3", "aws4_request"]
        let signature = signature(of: request.joined(separator: "\n"), at: time, in: scope)
        let credential = ([keys.id] + scope).joined(separator: "/")
        added["authorization"] =
            "\(Self.algorithm) Credential=\(credential), SignedHeaders=\(names), Signature=\(signature)"
        return added.map { "\($0.key): \($0.value)" }
    }

    /// The key is derived from the secret through each step of the scope.
    private func signature(of request: String, at time: String, in scope: [String]) -> String {
        var key = Array(("AWS4" + keys.secret).utf8)
        for step in scope { key = Digest.hmac(of: step, key: key) }
        let text = [Self.algorithm, time, scope.joined(separator: "/"), Digest.sha256(of: Array(request.utf8))]
        return Digest.hmac(of: text.joined(separator: "\n"), key: key).map(\.hex).joined().lowercased()
    }

    /// Like 20240131T235959Z.
    private static var timeNow: String {
        var seconds = time(nil)
        var parts = tm()
        gmtime_r(&seconds, &parts)
        var text = [CChar](repeating: 0, count: 32)
        let length = strftime(&text, text.count, "%Y%m%dT%H%M%SZ", &parts)
        return String(utf8: text.prefix(length).map(UInt8.init))
    }
}
