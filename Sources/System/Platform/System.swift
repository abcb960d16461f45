import CPlatform
import Foundation

/// The machine and the process's place on it.
package enum System {
    package static var coreCount: Int { ProcessInfo.processInfo.activeProcessorCount }

    /// Without the program's name. `CommandLine` has none where /proc is not mounted, as in a bare chroot.
    package static var arguments: [String] {
        Array(
            sequence(first: platform_arguments()) { $0 + 1 }.prefix { $0.pointee != nil }.compactMap {
                $0.pointee.map { String(cString: $0) }
            }.dropFirst())
    }

    /// An empty variable counts as unset.
    package static func variable(_ name: String) -> String? {
        getenv(name).map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
    }

    /// The program's own folder inside one of the user's, such as XDG_CACHE_HOME. A relative one does not count.
    package static func userFolder(_ name: String, orInHome fallback: String) -> String? {
        let base =
            variable(name).flatMap { $0.hasPrefix("/") ? $0 : nil } ?? variable("HOME").map { Files.join($0, fallback) }
        return base.map { Files.join($0, "inview") }
    }

    /// Opens an address or an absolute path as the desktop would.
    package static func open(_ target: String) throws -> Child {
        try Child(["xdg-open", target])
    }

    package static func prepareProcess() {
        platform_tune_allocator()
        // A closed pipe or a full quota should be an error where it happens, not the end of the process.
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
    }

    /// Takes on the user's character set, and returns whether that is UTF-8.
    package static func adoptLocale() -> Bool {
        if setlocale(LC_CTYPE, "") == nil {
            // SSH forwards the client's locale, which the server often lacks.
            let wanted = (variable("LC_ALL") ?? variable("LC_CTYPE") ?? variable("LANG") ?? "").lowercased()
            if wanted.hasSuffix("utf-8") || wanted.hasSuffix("utf8") { setlocale(LC_CTYPE, "C.UTF-8") }
        }
        return String(cString: nl_langinfo(nl_item(CODESET))) == "UTF-8"
    }

    /// How many cells a character takes; negative if the locale cannot show it.
    package static func width(of scalar: Unicode.Scalar) -> Int {
        Int(platform_character_width(scalar.value))
    }
}
