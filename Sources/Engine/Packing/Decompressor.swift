import Support

/// One library's way of unpacking a stream.
package protocol Decompressor: AnyObject {
    /// Whether the stream may end here.
    var isComplete: Bool { get }
    /// Does nothing when it needs more input. It throws `Damage` once it has given what came before that.
    func unpack(_ input: UnsafeBufferPointer<UInt8>, into output: UnsafeMutableBufferPointer<UInt8>) throws -> Unpacked
}

/// How far one call of a decompressor got, in bytes.
package struct Unpacked: Equatable, Sendable {
    package static let nothing: Unpacked = Unpacked(read: 0, written: 0)

    package let read: Int
    package let written: Int

    package init(read: Int, written: Int) {
        self.read = read
        self.written = written
    }
}

/// Bytes that break their format's rules. Whoever knows what they were part of puts that into words.
package struct Damage: Error {
    package init() {}
}

extension Decompressor {
    /// Unpacks the front of the input, and says how much of it that took. The piece is empty if more is needed first.
    package func piece(from input: RawBytes, upTo limit: Int) throws -> (bytes: [UInt8], used: Int) {
        var used = 0
        let bytes = try [UInt8](unsafeUninitializedCapacity: limit) { output, count in
            let room = UnsafeMutableBufferPointer(rebasing: output[..<limit])
            var step: Unpacked
            repeat {
                step = try unpack(input.rest(from: used).bindMemory(to: UInt8.self), into: room)
                used += step.read
            } while step.written == 0 && step.read > 0
            count = step.written
        }
        return (bytes, used)
    }
}

/// Data that was stored as it is.
package final class Copier: Decompressor {
    package let isComplete: Bool = true

    package init() {}

    package func unpack(_ input: UnsafeBufferPointer<UInt8>, into output: UnsafeMutableBufferPointer<UInt8>) -> Unpacked
    {
        let count = min(input.count, output.count)
        UnsafeMutableRawBufferPointer(output).copyMemory(from: RawBytes(input).head(count))
        return Unpacked(read: count, written: count)
    }
}
