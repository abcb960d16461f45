import Platform
import Support

/// Whom TLS trusts.
struct Certificates: Equatable {
    /// Debian's. The folder holds nothing that the bundle lacks.
    private static let systemBundle: String = "/etc/ssl/certs/ca-certificates.crt"
    private static let systemFolder: String = "/etc/ssl/certs"

    enum Folder: Equatable {
        /// libcurl then parses the file once, rather than for each connection.
        case unused
        case libcurlsOwn
        case at(String)
    }

    /// Nil for libcurl's own.
    private(set) var file: String?
    private(set) var folder: Folder = .libcurlsOwn

    /// As for the curl command, a variable replaces the system's bundle and leaves its folder. `chosenFile` comes
    /// from `--cacert`, and replaces both.
    init(chosenFile: String?, variable: (String) -> String? = System.variable) {
        if let chosenFile {
            file = chosenFile
            folder = .unused
            return
        }
        file = variable("CURL_CA_BUNDLE") ?? variable("SSL_CERT_FILE")
        if file == nil, Files.exists(Self.systemBundle) { file = Self.systemBundle }
        if let named = variable("SSL_CERT_DIR"), named != Self.systemFolder {
            folder = .at(named)
        } else if file == Self.systemBundle {
            folder = .unused
        }
    }

    var unreadable: Failure {
        let place = file?.harmless ?? "the system's bundle"
        return Failure("no certificates can be read from \(place); check --cacert, CURL_CA_BUNDLE and SSL_CERT_FILE")
    }
}
