import Platform
import Support

/// Bytes that are read once, in order, by one thread at a time. A read that is cancelled loses none of them.
package protocol ByteFlow: AnyObject {
    /// Waits for the next bytes. Empty at the end.
    func read(for reading: Reading) throws -> [UInt8]
}

extension ByteFlow {
    /// All that is left. It throws `refusal` rather than hold more than the limit.
    package func readToEnd(limit: Int, refusal: Failure, for reading: Reading) throws -> [UInt8] {
        var bytes: [UInt8] = []
        while true {
            let more = try read(for: reading)
            if more.isEmpty { return bytes }
            guard bytes.count + more.count <= limit else { throw refusal }
            try bytes.makeRoom(for: more.count, to: "read this file")
            bytes += more
        }
    }
}

/// Bytes that are all here already.
package final class HeldFlow: ByteFlow {
    private var bytes: [UInt8]

    package init(_ bytes: [UInt8]) {
        self.bytes = bytes
    }

    package func read(for reading: Reading) -> [UInt8] {
        exchange(&bytes, with: [])
    }
}
