import CPlatform
import Support

/// Lets any thread end another's sleep in `poll`.
package final class WakeUp: Sendable {
    /// Holds a counter, and is readable while that is above zero. Writing adds to it, and reading clears it.
    package let descriptor: Descriptor

    package init() throws {
        descriptor = try Descriptor(owning: platform_wake_descriptor())
    }

    package func ring() {
        let one = withUnsafeBytes(of: UInt64(1)) { ArraySlice($0) }
        _ = try? descriptor.writeSome(one)
    }

    /// Call this before looking for messages, so that one sent in between rings again.
    package func reset() {
        _ = try? descriptor.read(upTo: MemoryLayout<UInt64>.size)
    }

    package func wait(until deadline: Seconds? = nil) {
        Poll.wait(reading: [descriptor], until: deadline)
        reset()
    }
}
