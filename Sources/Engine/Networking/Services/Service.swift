import Platform
import Support

/// Where a service's own kind of address leads, and what lets a request in there.
struct Service: Equatable, Sendable {
    enum Access: Equatable, Sendable {
        case bucket(name: String, region: String, keys: AccessKeys?)
        case hub(token: String?)
    }

    typealias Variables = (_ name: String) -> String?

    static let prefixes: [String] = [BucketPath.prefix, HubPath.prefix]

    /// As the user knows it, such as `s3://bucket/key`.
    let written: String
    let url: String
    let access: Access

    /// Text goes into a header, so it has to be one word.
    static func secret(_ text: String?, from origin: String) throws -> String? {
        guard let word = text?.trimmed, !word.isEmpty else { return nil }
        guard word.withRawBytes(\.isPrintableASCII) else { throw Failure("\(origin) has characters that no key has") }
        return word
    }

    static func endpoint(_ text: String, from variable: String) throws -> String {
        guard text.withRawBytes(WebAddress.hasHTTPPrefix) else {
            throw Failure("\(variable) has to start with http:// or https://")
        }
        return text.hasSuffix("/") ? String(text.dropLast()) : text
    }

    /// They go to the service's own host alone.
    var headerLines: [String] {
        switch access {
        case .bucket(_, _, let keys?):
            let token = keys.token.map { "x-amz-security-token: \($0)" }
            return ["x-amz-content-sha256: \(AccessKeys.digestOfNoBody)"] + [token].compactMap(\.self)
        case .hub(let token?): return ["Authorization: Bearer \(token)"]
        case .bucket, .hub: return []
        }
    }

    /// What to try after a refusal.
    func advice(after response: Response) -> String? {
        let isDenied = Status.denials.contains(response.status)
        switch access {
        case .bucket(_, _, nil) where isDenied:
            return "there are no keys, so set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE"
        case .bucket where isDenied: return "check the keys, the region and the clock"
        case .bucket: return nil
        case .hub where response.headers[.hubError] == "GatedRepo":
            return "the dataset is gated, so accept its terms on the Hub and set HF_TOKEN"
        case .hub where response.headers[.hubError] == "RevisionNotFound": return "there is no such revision"
        case .hub(nil) where isDenied: return "there is no such dataset, or it is private and needs HF_TOKEN"
        case .hub where isDenied: return "check the dataset's name, and that HF_TOKEN may read it"
        case .hub: return nil
        }
    }
}
