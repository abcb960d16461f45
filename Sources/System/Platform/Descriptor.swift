import CPlatform
import Foundation
import Support

/// An open file, pipe, socket or terminal. It closes when the last reference goes.
package final class Descriptor: Sendable {
    private enum Transfer {
        case moved(byteCount: Int)
        case wouldBlock
    }

    package static let standardInput: Descriptor = Descriptor(borrowing: STDIN_FILENO)
    package static let standardOutput: Descriptor = Descriptor(borrowing: STDOUT_FILENO)
    package static let standardError: Descriptor = Descriptor(borrowing: STDERR_FILENO)

    /// What a full pipe holds.
    private static let bytesPerRead: Int = 65_536

    package let number: Int32
    private let isOwned: Bool

    /// Takes the result of a call such as `open`, and throws if that call failed.
    package init(owning number: Int32) throws {
        guard number >= 0 else { throw Failure.system() }
        self.number = number
        isOwned = true
    }

    private init(borrowing number: Int32) {
        self.number = number
        isOwned = false
    }

    package convenience init(path: String, flags: Int32 = O_RDONLY, mode: mode_t = 0o666) throws {
        // The system would stop at a null, and open another file than the one named.
        guard !path.utf8.contains(0) else { throw Failure.system(ENOENT) }
        try self.init(owning: open(path, flags | O_CLOEXEC | O_NOCTTY, mode))
    }

    deinit {
        if isOwned { close(number) }
    }

    /// A file without a name, which goes when it is closed.
    package static func temporaryFile() throws -> Descriptor {
        guard let stream = tmpfile() else { throw Failure.system().about("a temporary file") }
        defer { fclose(stream) }
        return try Descriptor(owning: fcntl(fileno(stream), F_DUPFD_CLOEXEC, 0))
    }

    package static func pipe() throws -> (reading: Descriptor, writing: Descriptor) {
        var ends: [Int32] = [-1, -1]
        guard Foundation.pipe(&ends) == 0 else { throw Failure.system() }
        let reading = try Descriptor(owning: ends[0])
        let writing = try Descriptor(owning: ends[1])
        reading.keepFromChildren()
        writing.keepFromChildren()
        return (reading, writing)
    }

    package static func tcpSocket() throws -> Descriptor {
        let socket = try Descriptor(owning: platform_tcp_socket())
        socket.keepFromChildren()
        return socket
    }

    package var isTerminal: Bool { isatty(number) == 1 }

    /// Takes the file's lock until it is closed. False if another process has it.
    package func lock() -> Bool {
        let result = flock(number, LOCK_EX | LOCK_NB)
        // Any other error means a file system without locks.
        let isHeldElsewhere = result != 0 && errno == EWOULDBLOCK
        return !isHeldElsewhere
    }

    func keepFromChildren() {
        _ = fcntl(number, F_SETFD, FD_CLOEXEC)
    }

    package func stopBlocking() {
        let flags = fcntl(number, F_GETFL)
        _ = fcntl(number, F_SETFL, flags | O_NONBLOCK)
    }

    /// Empty at the end of the input; nil when nothing is there yet and the descriptor does not block.
    package func read(upTo limit: Int) throws -> [UInt8]? {
        var wouldBlock = false
        let bytes = try [UInt8](unsafeUninitializedCapacity: limit) { buffer, filled in
            let outcome = try Self.transfer { Foundation.read(number, buffer.baseAddress, limit) }
            switch outcome {
            case .moved(let byteCount): filled = byteCount
            case .wouldBlock: wouldBlock = true
            }
        }
        return wouldBlock ? nil : bytes
    }

    package func readToEnd() throws -> [UInt8] {
        // A file's size says how much room to make. A pipe's is 0.
        let size = try FileStatus(of: self).size
        var bytes = try read(upTo: max(size, Self.bytesPerRead)) ?? []
        while let more = try read(upTo: Self.bytesPerRead), !more.isEmpty {
            bytes += more
        }
        return bytes
    }

    /// Writes what fits without blocking, and returns how much that was.
    package func writeSome(_ bytes: ArraySlice<UInt8>) throws -> Int {
        let outcome = try bytes.withUnsafeBytes { buffer in
            try Self.transfer { Foundation.write(number, buffer.baseAddress, buffer.count) }
        }
        switch outcome {
        case .moved(let byteCount): return byteCount
        case .wouldBlock: return 0
        }
    }

    package func write(_ bytes: [UInt8]) throws {
        var rest = bytes[...]
        while !rest.isEmpty {
            let count = try writeSome(rest)
            if count == 0 { Poll.wait(writing: [self], until: nil) }
            rest = rest.dropFirst(count)
        }
    }

    package func write(_ text: String) throws {
        try write(Array(text.utf8))
    }

    /// Makes a call to `read` or `write`, and again if a signal interrupts it.
    private static func transfer(by call: () -> Int) throws -> Transfer {
        while true {
            let count = call()
            if count >= 0 { return .moved(byteCount: count) }
            if errno == EAGAIN { return .wouldBlock }
            if errno != EINTR { throw Failure.system() }
        }
    }
}
