import Platform
import Support

/// Bytes that arrive over time: from a file, a pipe, a server, or a conversion of one of those.
protocol ByteSource: AnyObject {
    /// Waits for the next bytes. Empty at the end.
    func read() throws -> [UInt8]
    /// Whether `read` would return by the deadline.
    func isReady(by deadline: Seconds) -> Bool
}

final class DescriptorSource: ByteSource {
    private let descriptor: Descriptor
    /// Starts small, so that the first screen does not wait for rows nobody sees yet.
    private var chunk: Int = 1 << 14

    init(_ descriptor: Descriptor) {
        self.descriptor = descriptor
    }

    func read() throws -> [UInt8] {
        defer { chunk = min(chunk * 2, 1 << 18) }
        while true {
            if let bytes = try descriptor.read(upTo: chunk) { return bytes }
            Poll.wait(reading: [descriptor], until: nil)
        }
    }

    func isReady(by deadline: Seconds) -> Bool {
        !Poll.wait(reading: [descriptor], until: deadline).isEmpty
    }
}

final class MemorySource: ByteSource {
    private var rest: ArraySlice<UInt8>
    private let chunk: Int

    init(_ bytes: [UInt8], chunk: Int = 1 << 18) {
        rest = bytes[...]
        self.chunk = chunk
    }

    func read() -> [UInt8] {
        defer { rest = rest.dropFirst(chunk) }
        return Array(rest.prefix(chunk))
    }

    func isReady(by deadline: Seconds) -> Bool { true }
}
