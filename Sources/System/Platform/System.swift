import CPlatform
import Foundation

/// The machine and the process's place on it.
package enum System {
    package static var coreCount: Int { ProcessInfo.processInfo.activeProcessorCount }

    /// Without the program's name. `CommandLine` has none where /proc is not mounted, as in a bare chroot.
    package static var arguments: [String] {
        var words: [String] = []
        while let word = platform_arguments()[words.count] {
            words.append(String(cString: word))
        }
        return Array(words.dropFirst())
    }

    /// As it was started, so it is found without /proc too. The working folder never changes.
    package static var programPath: String {
        let path = String(cString: platform_program_path())
        return path.contains("/") ? path : "./" + path
    }

    package static func forbidCoreDump() {
        platform_forbid_core_dump()
    }

    /// An empty variable counts as unset.
    package static func variable(_ name: String) -> String? {
        guard let characters = getenv(name) else { return nil }
        let value = String(cString: characters)
        return value.isEmpty ? nil : value
    }

    /// The program's own folder inside one of the user's, such as XDG_CACHE_HOME. A relative one does not count.
    package static func userFolder(_ name: String, orInHome fallback: String) -> String? {
        if let chosen = variable(name), chosen.hasPrefix("/") {
            return Files.join(chosen, "inview")
        }
        guard let home = variable("HOME") else { return nil }
        let usual = Files.join(home, fallback)
        return Files.join(usual, "inview")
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
        let isInstalled = setlocale(LC_CTYPE, "") != nil
        // SSH forwards the client's locale, which the server often lacks.
        if !isInstalled, asksForUTF8 {
            setlocale(LC_CTYPE, "C.UTF-8")
        }
        let characterSet = String(cString: nl_langinfo(nl_item(CODESET)))
        return characterSet == "UTF-8"
    }

    private static var asksForUTF8: Bool {
        let strongestFirst = ["LC_ALL", "LC_CTYPE", "LANG"]
        guard let locale = strongestFirst.compactMap(variable).first?.lowercased() else { return false }
        return locale.hasSuffix("utf-8") || locale.hasSuffix("utf8")
    }

    /// How many cells a character takes; negative if the locale cannot show it.
    package static func width(of scalar: Unicode.Scalar) -> Int {
        Int(platform_character_width(scalar.value))
    }
}
