import Support

/// Lets any thread end another's sleep in `poll`.
package final class WakeUp: Sendable {
    /// More rings than usually come between two resets.
    private static let ringsPerRead: Int = 256

    /// A pipe with a byte for each ring. When it is full, one more ring would add nothing.
    package let descriptor: Descriptor
    private let bell: Descriptor

    package init() throws {
        (descriptor, bell) = try Descriptor.pipe()
        descriptor.stopBlocking()
        bell.stopBlocking()
    }

    package func ring() {
        _ = try? bell.writeSome([1])
    }

    /// Call this before looking for messages, so that one sent in between rings again.
    package func reset() {
        var mayHaveMore = true
        while mayHaveMore {
            let rings = try? descriptor.read(upTo: Self.ringsPerRead)
            mayHaveMore = rings?.count == Self.ringsPerRead
        }
    }

    package func wait(until deadline: Seconds? = nil) {
        Poll.wait(reading: [descriptor], until: deadline)
        reset()
    }
}
