import CPlatform
import Foundation
import Support

/// An open file, pipe, socket or terminal. It closes when the last reference goes.
package final class Descriptor: Sendable {
    package static let standardInput: Descriptor = Descriptor(borrowing: 0)
    package static let standardOutput: Descriptor = Descriptor(borrowing: 1)
    package static let standardError: Descriptor = Descriptor(borrowing: 2)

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
        guard !path.utf8.contains(0) else { throw Failure.system(ENOENT) }
        try self.init(owning: open(path, flags | O_CLOEXEC | O_NOCTTY, mode))
    }

    deinit {
        if isOwned { close(number) }
    }

    /// A file that exists only in memory.
    package static func memoryFile() throws -> Descriptor {
        try Descriptor(owning: platform_memory_file())
    }

    package static func pipe() throws -> (reading: Descriptor, writing: Descriptor) {
        var ends: [Int32] = [-1, -1]
        guard Glibc.pipe(&ends) == 0 else { throw Failure.system() }
        for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
        return (try Descriptor(owning: ends[0]), try Descriptor(owning: ends[1]))
    }

    package var isTerminal: Bool { isatty(number) == 1 }

    /// Takes the file's lock until it is closed. False if another process has it.
    package func lock() -> Bool {
        flock(number, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK
    }

    package func stopBlocking() {
        _ = fcntl(number, F_SETFL, fcntl(number, F_GETFL) | O_NONBLOCK)
    }

    /// Empty at the end of the input; nil when nothing is there yet and the descriptor does not block.
    package func read(upTo limit: Int) throws -> [UInt8]? {
        var count: Int?
        let bytes = try [UInt8](unsafeUninitializedCapacity: limit) { buffer, filled in
            count = try Self.transferred { Glibc.read(number, buffer.baseAddress, limit) }
            filled = count ?? 0
        }
        return count == nil ? nil : bytes
    }

    package func readToEnd() throws -> [UInt8] {
        var bytes: [UInt8] = []
        while let more = try read(upTo: 1 << 16), !more.isEmpty { bytes += more }
        return bytes
    }

    /// Writes what fits without blocking, and returns how much that was.
    package func writeSome(_ bytes: ArraySlice<UInt8>) throws -> Int {
        try bytes.withUnsafeBytes { raw in try Self.transferred { Glibc.write(number, raw.baseAddress, raw.count) } }
            ?? 0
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

    private static func transferred(by call: () -> Int) throws -> Int? {
        while true {
            let count = call()
            if count >= 0 { return count }
            if errno == EAGAIN { return nil }
            if errno != EINTR { throw Failure.system() }
        }
    }
}
