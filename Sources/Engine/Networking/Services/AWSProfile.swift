import Platform
import Support

struct AccessKeys: Equatable, Sendable {
    /// The SHA-256 of no bytes.
    static let digestOfNoBody: String = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"

    let id: String
    let secret: String
    let token: String?
}

/// What the AWS tools' variables and files say. Nothing here runs a program or asks the network.
struct AWSProfile: Sendable {
    let keys: AccessKeys?
    let region: String?
    let endpoint: String?

    init(variable: Service.Variables) throws {
        let chosen = variable("AWS_PROFILE") ?? variable("AWS_DEFAULT_PROFILE")
        let settings = Self.settings(of: chosen ?? "default", variable: variable)

        region = variable("AWS_REGION") ?? variable("AWS_DEFAULT_REGION") ?? settings["region"]
        let url = variable("AWS_ENDPOINT_URL_S3") ?? variable("AWS_ENDPOINT_URL") ?? settings["endpoint_url"]
        endpoint = try url.map { try Service.endpoint($0, from: "AWS_ENDPOINT_URL") }
        keys = try Self.keys { variable($0.uppercased()) } ?? Self.keys { settings[$0] }
        if let chosen, settings.isEmpty, keys == nil { throw Failure("there is no AWS profile called \(chosen)") }
    }

    private static func keys(from setting: (_ name: String) -> String?) throws -> AccessKeys? {
        func secret(_ name: String) throws -> String? { try Service.secret(setting(name), from: name.uppercased()) }
        switch (try secret("aws_access_key_id"), try secret("aws_secret_access_key")) {
        case (let id?, let key?): return AccessKeys(id: id, secret: key, token: try secret("aws_session_token"))
        case (nil, nil): return nil
        default: throw Failure("AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY go together, and only one is set")
        }
    }

    private static func settings(of profile: String, variable: Service.Variables) -> [String: String] {
        let home = variable("HOME") ?? ""
        let configuration = variable("AWS_CONFIG_FILE") ?? home + "/.aws/config"
        let credentials = variable("AWS_SHARED_CREDENTIALS_FILE") ?? home + "/.aws/credentials"
        let general = section(profile == "default" ? profile : "profile \(profile)", inFileAt: configuration)
        return general.merging(section(profile, inFileAt: credentials)) { _, fromCredentials in fromCredentials }
    }

    /// GLib's reader of such files refuses their comments, which may start with a semicolon.
    private static func section(_ name: String, inFileAt path: String) -> [String: String] {
        let text = String(utf8: (try? Files.read(path)) ?? [])
        let lines = text.split(whereSeparator: \.isNewline).map(\.trimmed)
        let own = lines.drop { !$0.hasPrefix("[\(name)]") }.dropFirst().prefix { !$0.hasPrefix("[") }
        var settings: [String: String] = [:]
        for line in own {
            let sides = line.split(separator: "=", maxSplits: 1)
            if sides.count == 2 { settings[sides[0].trimmed.lowercased()] = sides[1].trimmed }
        }
        return settings
    }
}
