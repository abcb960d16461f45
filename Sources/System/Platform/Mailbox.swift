import CPlatform
import Support

/// Lets any thread end another's sleep in `poll`.
package final class WakeUp: Sendable {
    package let descriptor: Descriptor

    package init() throws {
        descriptor = try Descriptor(owning: platform_wake_descriptor())
    }

    package func ring() {
        _ = try? descriptor.writeSome(withUnsafeBytes(of: UInt64(1), Array.init)[...])
    }

    /// Call this before looking for messages, so that one sent in between rings again.
    package func reset() {
        _ = try? descriptor.read(upTo: 8)
    }

    package func wait(until deadline: Seconds? = nil) {
        Poll.wait(reading: [descriptor], until: deadline)
        reset()
    }
}

/// Carries messages, in order, from any thread to the one that sleeps on the wake-up.
package final class Mailbox<Message: Sendable>: Sendable {
    private let messages: Locked<[Message]> = Locked([])
    private let wakeUp: WakeUp

    package init(waking wakeUp: WakeUp) {
        self.wakeUp = wakeUp
    }

    package func send(_ message: Message) {
        let isFirst = messages.withLock { messages in
            messages.append(message)
            return messages.count == 1
        }
        if isFirst { wakeUp.ring() }
    }

    package func takeAll() -> [Message] {
        messages.withLock { messages in
            defer { messages = [] }
            return messages
        }
    }
}
