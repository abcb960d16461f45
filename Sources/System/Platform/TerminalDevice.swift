import CPlatform
import Foundation
import Support

package struct WindowSize: Equatable, Sendable {
    package let columns: Int
    package let rows: Int
    /// Zero where the terminal does not say.
    package let pixelWidth: Int
    package let pixelHeight: Int

    package init?(of terminal: Descriptor) {
        var size = winsize()
        guard platform_window_size(terminal.number, &size) == 0 else { return nil }
        guard size.ws_col > 0, size.ws_row > 0 else { return nil }
        columns = Int(size.ws_col)
        rows = Int(size.ws_row)
        pixelWidth = Int(size.ws_xpixel)
        pixelHeight = Int(size.ws_ypixel)
    }
}

/// The controlling terminal, whatever standard input and output are. Reads and writes never block.
package final class TerminalDevice {
    package let descriptor: Descriptor
    private var original: termios = termios()

    package init() throws {
        descriptor = try Descriptor(path: "/dev/tty", flags: O_RDWR | O_NONBLOCK)
        guard tcgetattr(descriptor.number, &original) == 0 else { throw Failure.system() }
    }

    /// Delivers keys one by one, unechoed. Ctrl-C and Ctrl-Z still raise their signals.
    package func enterRawMode(onCrashWrite farewell: [UInt8]) {
        platform_restore_on_crash(descriptor.number, &original, farewell, farewell.count)
        var raw = original
        cfmakeraw(&raw)
        // Without NOFLSH a signal key would discard output in the middle of an escape sequence.
        raw.c_lflag |= tcflag_t(ISIG) | tcflag_t(NOFLSH)
        tcsetattr(descriptor.number, TCSANOW, &raw)
    }

    package func leaveRawMode() {
        tcsetattr(descriptor.number, TCSANOW, &original)
        platform_forget_restore()
    }

    /// So many answers to `CSI c` are on their way. A crash reads them first, or they would be typed into the shell.
    package func expectAnswers(count: Int) {
        platform_expect_answers(Int32(clamping: count))
    }

    /// Returns keys that were read but meant for the next program. Some kernels refuse, and then they are lost.
    package func giveBack(typed text: String) {
        for byte in text.utf8 { platform_unread_key(descriptor.number, byte) }
    }

    package func discardUnsentOutput() {
        tcflush(descriptor.number, TCOFLUSH)
    }
}
