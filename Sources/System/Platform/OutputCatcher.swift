import Foundation
import Support

/// A stream for a library that can only write to a file. What it writes is kept in memory until it is taken.
package final class OutputCatcher {
    /// What a full pipe holds.
    private static let bytesPerRead: Int = 65_536

    package let stream: UnsafeMutablePointer<FILE>
    private let reading: Descriptor
    private let caught: Locked<[UInt8]> = Locked([])

    package init() throws {
        let pipe = try Descriptor.pipe()
        let writing = fcntl(pipe.writing.number, F_DUPFD_CLOEXEC, 0)
        guard writing >= 0, let stream = fdopen(writing, "w") else { throw Failure.system() }
        self.stream = stream
        reading = pipe.reading
        reading.stopBlocking()

        // The writer is also the taker, so without this a full pipe would stop it for ever.
        Thread.start("catcher") { [reading, caught] in
            var isOpen = true
            while isOpen {
                Poll.wait(reading: [reading], until: nil)
                isOpen = caught.withLock { Self.drain(reading, into: &$0) }
            }
        }
    }

    deinit {
        fclose(stream)
    }

    /// All that was written since the last time.
    package func take() -> [UInt8] {
        fflush(stream)
        return caught.withLock { caught in
            Self.drain(reading, into: &caught)
            let taken = caught
            caught = []
            return taken
        }
    }

    /// False once the stream has been closed.
    @discardableResult
    private static func drain(_ pipe: Descriptor, into bytes: inout [UInt8]) -> Bool {
        while let more = try? pipe.read(upTo: bytesPerRead) {
            if more.isEmpty { return false }
            bytes += more
        }
        return true
    }
}
