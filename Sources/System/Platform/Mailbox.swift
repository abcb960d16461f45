import Support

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
        // The ring for the first message serves for all that are taken with it.
        if isFirst { wakeUp.ring() }
    }

    package func takeAll() -> [Message] {
        messages.withLock { messages in
            let taken = messages
            messages = []
            return taken
        }
    }
}
