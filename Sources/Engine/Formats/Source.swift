import Catalog
import Networking
import Platform

/// Something that holds a list of pictures.
package enum Source: Sendable {
    case standardInput
    case path(String)
    case web(String)

    /// A `data:` URL is far too long to show whole.
    private static let longestOddLabel: Int = 40

    package init(argument: String) {
        if argument == "-" {
            self = .standardInput
        } else if WebAddress.isWeb(argument) || argument.hasPrefix("data:") {
            self = .web(argument)
        } else {
            self = .path(argument)
        }
    }

    /// For messages. An address loses its password and its query, which often hold secrets.
    package var label: String {
        switch self {
        case .standardInput: "standard input"
        case .path(let path): path
        case .web(let text): Self.label(ofAddress: text)
        }
    }

    package var webAddress: WebAddress? {
        guard case .web(let text) = self else { return nil }
        return try? WebAddress(text)
    }

    package var isRemote: Bool { webAddress != nil }

    /// Whether reading it could wait for someone else.
    package var maybeSlow: Bool {
        guard case .path = self else { return true }
        return isPipe
    }

    /// The file that has to exist: the path itself, or that of the file which holds the picture it names.
    package var localPath: String? {
        guard case .path(let path) = self else { return nil }
        guard case .inside(let address) = ListPlace.currentFolder.locate(path) else { return path }
        return address.container
    }

    var isPipe: Bool {
        guard case .path(let path) = self else { return false }
        let status = try? FileStatus(path: path)
        return status?.kind == .other
    }

    private static func label(ofAddress text: String) -> String {
        if WebAddress.isWeb(text), !text.withRawBytes(WebAddress.hasHTTPPrefix) { return text }
        guard let address = try? WebAddress(text) else { return String(text.prefix(longestOddLabel)) }
        let scheme = address.isSecure ? "https" : "http"
        let origin = "\(scheme)://\(address.authority)"
        let withoutQuery = text.prefix { $0 != "?" && $0 != "#" }
        // The scheme, the host, and all the rest.
        let parts = withoutQuery.split(separator: "/", maxSplits: 2)
        guard let path = parts.dropFirst(2).first else { return origin }
        return "\(origin)/\(path)"
    }
}
