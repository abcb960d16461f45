import CPlatform
import Foundation
import Support

/// The side of a terminal that an emulator holds. The tests and the benchmarks play that part.
package final class PseudoTerminal: Sendable {
    package let descriptor: Descriptor
    package let path: String

    package init() throws {
        var name = [CChar](repeating: 0, count: 128)
        descriptor = try Descriptor(owning: platform_open_terminal(&name, name.count))
        path = String(utf8: name.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) })
        descriptor.stopBlocking()
    }

    package func resize(columns: Int, rows: Int, pixelWidth: Int, pixelHeight: Int) {
        platform_set_window_size(descriptor.number, Int32(columns), Int32(rows), Int32(pixelWidth), Int32(pixelHeight))
    }

    /// Whether it echoes and edits lines, as a shell expects to find it.
    package var isCooked: Bool {
        var modes = termios()
        let wanted = tcflag_t(ECHO | ICANON)
        return tcgetattr(descriptor.number, &modes) == 0 && modes.c_lflag & wanted == wanted
    }
}
