import Platform
import Support

/// Bytes that arrive over time: from a file, a pipe, a server, or a conversion of one of those.
protocol ByteSource: AnyObject {
    /// Waits for the next bytes. Empty at the end.
    func read() throws -> [UInt8]
    /// Whether `read` would return by the deadline.
    func isReady(by deadline: Seconds) -> Bool
}

/// A file or a pipe.
final class DescriptorSource: ByteSource {
    /// Small, so that the first screen does not wait for rows nobody sees yet.
    private static let firstChunk: Int = 16 * 1024
    /// Large enough that system calls cost little, and small enough to stay in the processor's cache.
    private static let largestChunk: Int = 256 * 1024

    private let descriptor: Descriptor
    private var chunk: Int = firstChunk

    init(_ descriptor: Descriptor) {
        self.descriptor = descriptor
    }

    func read() throws -> [UInt8] {
        while true {
            if let bytes = try descriptor.read(upTo: chunk) {
                chunk = min(chunk * 2, Self.largestChunk)
                return bytes
            }
            Poll.wait(reading: [descriptor], until: nil)
        }
    }

    func isReady(by deadline: Seconds) -> Bool {
        !Poll.wait(reading: [descriptor], until: deadline).isEmpty
    }
}

/// Bytes that are all here already, handed over a chunk at a time.
final class MemorySource: ByteSource {
    private var rest: ArraySlice<UInt8>
    private let chunk: Int

    init(_ bytes: [UInt8], chunk: Int = .max) {
        rest = bytes[...]
        self.chunk = chunk
    }

    func read() -> [UInt8] {
        let bytes = Array(rest.prefix(chunk))
        rest = rest.dropFirst(chunk)
        return bytes
    }

    func isReady(by deadline: Seconds) -> Bool { true }
}
