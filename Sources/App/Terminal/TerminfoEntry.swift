import CNcurses
import Foundation
import Graphics
import Platform
import Support

/// The terminal's own terminfo entry, changed to suit pictures and handed back to ncurses from memory.
///
/// Few terminals with true colour say so in terminfo, and colours written behind ncurses' back fight with it.
struct TerminfoEntry {
    /// Scrolling and shifting would drag pixel pictures along, `rep` garbles non-ASCII, and tabs depend on the tty.
    /// Some entries' `sgr` leaves out dim text.
    private static let unwanted: Set<String> = [
        "csr", "ind", "indn", "ri", "rin", "il", "il1", "dl", "dl1", "ich", "ich1", "dch", "dch1", "rep", "ht", "cbt",
        "sgr", "initc", "oc", "setf", "setb", "ncv", "ccc",
    ]

    private var flags: [(name: String, value: Bool)]
    private var numbers: [(name: String, value: Int32)]
    private var strings: [(name: String, value: [UInt8]?)]
    private var isDirect: Bool = false

    init(named name: String?) throws {
        var problem: Int32 = 0
        guard let name else { throw Failure("TERM is not set; try TERM=xterm-256color") }
        // ncurses would report a lack of descriptors as an unknown terminal.
        do { _ = try Descriptor.memoryFile() } catch { throw Failure(error).about("terminfo") }
        guard setupterm(name, STDERR_FILENO, &problem) == OK else {
            throw Failure("unknown terminal type \"\(name)\"; try TERM=xterm-256color")
        }
        defer { terminfo_unload() }
        guard terminfo_string("cup") != nil else {
            throw Failure("terminal type \"\(name)\" cannot move the cursor; try TERM=xterm-256color")
        }
        let isKept = { (name: String) in !Self.unwanted.contains(name) }
        flags = Self.names(terminfo_flag_name).map { ($0, isKept($0) && tigetflag($0) > 0) }
        numbers = Self.names(terminfo_number_name).map { ($0, isKept($0) ? max(-1, tigetnum($0)) : -1) }
        strings = Self.names(terminfo_string_name).map { name in
            (
                name,
                isKept(name)
                    ? terminfo_string(name).map { Array(UnsafeRawBufferPointer(start: $0, count: strlen($0))) } : nil
            )
        }
    }

    var colorDepth: ColorDepth {
        let colors = numbers.first { $0.name == "colors" }?.value ?? 0
        if System.variable("NO_COLOR") != nil || colors < 8 || string("setaf").isEmpty { return .none }
        if colors >= 1 << 24 || ["truecolor", "24bit"].contains(System.variable("COLORTERM")) { return .direct }
        return colors >= 256 ? .indexed : colors >= 16 ? .sixteen : .eight
    }

    /// A capability's bytes, without any padding request.
    func string(_ name: String) -> [UInt8] {
        let bytes = strings.first { $0.name == name }?.value ?? []
        return Array(bytes[..<(bytes.indices.first { bytes.has("$<", at: $0) } ?? bytes.count)])
    }

    mutating func use(_ depth: ColorDepth) {
        set(number: "pairs", to: 0x7FFF)
        guard depth == .direct else { return }
        isDirect = true
        set(number: "colors", to: 1 << 24)
        for (name, layer) in [("setaf", 3), ("setab", 4)] {
            let rgb = "%p1%{65536}%/%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%d"
            let value = "\u{1B}[%?%p1%{8}%<%t\(layer)%p1%d%e\(layer)8;2;\(rgb)%;m"
            strings = strings.map { $0.name == name ? (name, Array(value.utf8)) : $0 }
        }
    }

    /// The compiled form, with 32-bit numbers, as term(5) describes it.
    func compiled(as name: String) -> [UInt8] {
        var table: [UInt8] = []
        let offsets = strings.map { string -> Int in
            guard let value = string.value else { return -1 }
            defer { table += value + [0] }
            return table.count
        }
        let names = Array(name.utf8) + [0]
        var bytes = Self.shorts([0o1036, names.count, flags.count, numbers.count, strings.count, table.count])
        bytes = Self.evened(bytes + names + flags.map { $0.value ? 1 : 0 })
        bytes += numbers.flatMap { withUnsafeBytes(of: $0.value.littleEndian, Array.init) }
        bytes += Self.shorts(offsets) + table
        // One extended flag, RGB. Without it ncurses would build a palette of 16 million colours.
        return isDirect ? Self.evened(bytes) + Self.shorts([1, 0, 0, 1, 4, 1, 0]) + Array("RGB\0".utf8) : bytes
    }

    private mutating func set(number name: String, to value: Int32) {
        numbers = numbers.map { $0.name == name ? (name, value) : $0 }
    }

    private static func names(_ name: (Int32) -> UnsafePointer<CChar>?) -> [String] {
        var names: [String] = []
        while let next = name(Int32(names.count)) { names.append(String(cString: next)) }
        return names
    }

    private static func shorts(_ values: [Int]) -> [UInt8] {
        values.flatMap { [UInt8(truncatingIfNeeded: $0), UInt8(truncatingIfNeeded: $0 >> 8)] }
    }

    private static func evened(_ bytes: [UInt8]) -> [UInt8] {
        bytes.count.isMultiple(of: 2) ? bytes : bytes + [0]
    }
}
