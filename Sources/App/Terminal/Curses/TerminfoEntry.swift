import CNcurses
import Foundation
import Graphics
import Platform
import Support

/// The terminal's own terminfo entry, changed to suit pictures and handed back to ncurses from memory.
///
/// Few terminals with true colour say so in terminfo, and colours written behind ncurses' back fight with it.
struct TerminfoEntry {
    /// The compiled form knows a capability only by its place, so each list has them all, in ncurses' order.
    static let flagNames: [String] = names(from: terminfo_flag_name)
    static let numberNames: [String] = names(from: terminfo_number_name)
    static let stringNames: [String] = names(from: terminfo_string_name)

    /// Scrolling and shifting would drag pixel pictures along, `rep` garbles non-ASCII, and tabs depend on the tty.
    /// Some entries' `sgr` leaves out dim text.
    private static let unwanted: Set<String> = [
        "csr", "ind", "indn", "ri", "rin", "il", "il1", "dl", "dl1", "ich", "ich1", "dch", "dch1", "rep", "ht", "cbt",
        "sgr", "initc", "oc", "setf", "setb", "ncv", "ccc",
    ]
    private static let indexedColorCount: Int32 = 256
    private static let directColorCount: Int32 = 256 * 256 * 256
    private static let mostPairs: Int32 = Int32(Int16.max)

    private(set) var flags: Set<String> = []
    private(set) var numbers: [String: Int32] = [:]
    private(set) var strings: [String: [UInt8]] = [:]
    private(set) var hasDirectColor: Bool = false

    init(named name: String) throws {
        try Self.load(name)
        defer { terminfo_unload() }
        guard terminfo_string("cup") != nil else {
            throw Failure("terminal type \"\(name)\" cannot move the cursor; try TERM=xterm-256color")
        }
        for name in Self.flagNames where !Self.unwanted.contains(name) {
            if tigetflag(name) > 0 { flags.insert(name) }
        }
        for name in Self.numberNames where !Self.unwanted.contains(name) {
            let number = tigetnum(name)
            if number >= 0 { numbers[name] = number }
        }
        for name in Self.stringNames where !Self.unwanted.contains(name) {
            guard let text = terminfo_string(name) else { continue }
            strings[name] = Array(UnsafeRawBufferPointer(start: text, count: strlen(text)))
        }
    }

    var colorDepth: ColorDepth {
        let count = numbers["colors"] ?? 0
        let hasColors = count >= 8 && !string("setaf").isEmpty
        guard hasColors, System.variable("NO_COLOR") == nil else { return .none }
        let claimsDirectColor = ["truecolor", "24bit"].contains(System.variable("COLORTERM")) && !Self.mayBeGNUScreen
        return claimsDirectColor ? .direct : ColorDepth(count: count)
    }

    /// A capability's bytes, up to any padding request.
    func string(_ name: String) -> [UInt8] {
        let bytes = strings[name] ?? []
        guard let padding = bytes.indices.first(where: { bytes.has("$<", at: $0) }) else { return bytes }
        return Array(bytes[..<padding])
    }

    /// The terminal may turn out to have more colours than it claims, and ncurses cannot be told once it has started.
    mutating func allowAnyColor() {
        let ownCount = numbers["colors"] ?? 0
        let paletteCount = ownCount > Self.indexedColorCount ? 8 : ownCount
        hasDirectColor = true
        numbers["pairs"] = Self.mostPairs
        numbers["colors"] = Self.directColorCount
        strings["setaf"] = Self.colorSetter(code: 3, own: string("setaf"), ownCount: paletteCount)
        strings["setab"] = Self.colorSetter(code: 4, own: string("setab"), ownCount: paletteCount)
    }

    /// tmux drops every sixel picture on a line that any of these touches. Without them, ncurses writes spaces.
    mutating func forbidErasing() {
        for name in ["el", "el1", "ed", "ech"] { strings[name] = nil }
    }

    /// It inherits `COLORTERM` from the terminal outside, and takes true colours for other codes.
    private static var mayBeGNUScreen: Bool {
        if System.variable("STY") != nil { return true }
        return System.variable("TERM")?.hasPrefix("screen") == true && System.variable("TMUX") == nil
    }

    /// Makes the named entry the one that `tigetstr` and its kin read.
    private static func load(_ name: String) throws {
        // ncurses would report a lack of descriptors as an unknown terminal.
        do {
            _ = try Descriptor.pipe()
        } catch {
            throw Failure(error).about("terminfo")
        }
        var problem: Int32 = 0
        let result = setupterm(name, STDERR_FILENO, &problem)
        guard result == OK else { throw Failure("unknown terminal type \"\(name)\"; try TERM=xterm-256color") }
    }

    /// A program in terminfo's stack language. The foreground's codes start with 3, and the background's with 4.
    private static func colorSetter(code: Int, own: [UInt8], ownCount: Int32) -> [UInt8] {
        let isOwn = "%p1%{\(ownCount)}%<"
        let isIndexed = "%p1%{\(indexedColorCount)}%<"
        let indexed = "\u{1B}[\(code)8;5;%p1%dm"
        let red = "%p1%{65536}%/%d"
        let green = "%p1%{256}%/%{255}%&%d"
        let blue = "%p1%{255}%&%d"
        let direct = "\u{1B}[\(code)8;2;\(red);\(green);\(blue)m"
        return Array("%?\(isOwn)%t\(String(utf8: own))%e%?\(isIndexed)%t\(indexed)%e\(direct)%;%;".utf8)
    }

    private static func names(from nameAt: (Int32) -> UnsafePointer<CChar>?) -> [String] {
        var names: [String] = []
        while let name = nameAt(Int32(names.count)) {
            names.append(String(cString: name))
        }
        return names
    }
}
