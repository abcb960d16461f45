import Networking
import Platform

/// Something that holds a list of pictures.
package enum Source: Sendable {
    case standardInput
    case path(String)
    case web(String)

    package init(argument: String) {
        self =
            argument == "-"
            ? .standardInput
            : WebAddress.isWeb(argument) || argument.hasPrefix("data:") ? .web(argument) : .path(argument)
    }

    /// For messages. An address loses its password and its query, which often hold secrets.
    package var label: String {
        switch self {
        case .standardInput: return "standard input"
        case .path(let path): return path
        case .web(let text):
            guard let address = try? WebAddress(text) else { return String(text.prefix(40)) }
            let path = text.prefix { $0 != "?" && $0 != "#" }.split(separator: "/", maxSplits: 2).dropFirst(2)
            return (address.isSecure ? "https://" : "http://")
                + ([address.authority] + path.map(String.init)).joined(separator: "/")
        }
    }

    package var webAddress: WebAddress? {
        if case .web(let text) = self { try? WebAddress(text) } else { nil }
    }

    package var isRemote: Bool { webAddress != nil }

    /// Whether reading it could wait for someone else.
    package var maybeSlow: Bool {
        guard case .path(let path) = self else { return true }
        return (try? FileStatus(path: path))?.kind == .other
    }
}
