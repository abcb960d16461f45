import CIdn2
import Support

extension WebAddress {
    /// The `user:password` before the host, as it is written.
    var login: String? {
        guard let end = loginAndHost.lastIndex(of: UInt8(ascii: "@")) else { return nil }
        return String(utf8: loginAndHost[..<end])
    }

    /// For messages. Text that has no login stays as it is.
    package static func withoutLogin(_ text: String) -> String {
        guard let address = try? WebAddress(text), !address.isOfService, address.login != nil else { return text }
        return address.textToSend(login: nil)
    }

    /// The address as libcurl gets it, with this login.
    func textToSend(login: String?) -> String {
        let scheme = isSecure ? "https" : "http"
        let rest = String(utf8: text.utf8[loginAndHost.endIndex...])
        let hasASCIIHost = authority == asciiAuthority
        if login == self.login, hasASCIIHost { return text }
        guard let login else { return "\(scheme)://\(asciiAuthority)\(rest)" }
        return "\(scheme)://\(login)@\(asciiAuthority)\(rest)"
    }

    /// An international name as DNS knows it. libcurl would read the name in the locale's character set, which is not
    /// UTF-8 in a script or under cron.
    static func inASCII(_ host: String) -> String? {
        if host.unicodeScalars.allSatisfy(\.isASCII) { return host }
        var converted: UnsafeMutablePointer<CChar>?
        let flags = Int32(IDN2_NFC_INPUT.rawValue | IDN2_NONTRANSITIONAL.rawValue)
        var result = idn2_to_ascii_8z(host, &converted, flags)
        // Names with symbols were registered under the older rules, and curl still reaches them.
        if result == IDN2_DISALLOWED.rawValue {
            result = idn2_to_ascii_8z(host, &converted, Int32(IDN2_TRANSITIONAL.rawValue))
        }
        guard result == IDN2_OK.rawValue, let converted else { return nil }
        defer { idn2_free(converted) }
        return String(cString: converted)
    }

    private var loginAndHost: Substring.UTF8View {
        let fromSlashes = text.utf8.drop { $0 != UInt8(ascii: "/") }
        let afterSlashes = fromSlashes.drop { $0 == UInt8(ascii: "/") }
        return afterSlashes.prefix { !"/?#".utf8.contains($0) }
    }
}
