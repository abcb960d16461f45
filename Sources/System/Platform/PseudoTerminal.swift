import CPlatform
import Foundation
import Support

/// The side of a terminal that an emulator holds. The tests and the benchmarks play that part.
package final class PseudoTerminal: Sendable {
    package let descriptor: Descriptor
    package let path: String

    package init() throws {
        var name = [CChar](repeating: 0, count: Int(PATH_MAX))
        descriptor = try Descriptor(owning: platform_open_terminal(&name, name.count))
        path = name.withUnsafeBytes { String(nullTerminated: $0) }
        descriptor.stopBlocking()
    }

    package func resize(columns: Int, rows: Int, pixelWidth: Int, pixelHeight: Int) {
        platform_set_window_size(descriptor.number, Int32(columns), Int32(rows), Int32(pixelWidth), Int32(pixelHeight))
    }

    /// Whether it echoes and edits lines, as a shell expects to find it.
    package var isCooked: Bool {
        var modes = termios()
        guard tcgetattr(descriptor.number, &modes) == 0 else { return false }
        let echoes = modes.c_lflag & tcflag_t(ECHO) != 0
        let editsLines = modes.c_lflag & tcflag_t(ICANON) != 0
        return echoes && editsLines
    }
}
