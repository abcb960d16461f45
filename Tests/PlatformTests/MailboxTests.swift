import Foundation
import Harness
import Platform
import Testing

struct MailboxTests {
    let wakeUp: WakeUp
    let mailbox: Mailbox<Int>

    init() throws {
        wakeUp = try WakeUp()
        mailbox = Mailbox(waking: wakeUp)
    }

    var isRinging: Bool {
        let ready = Poll.wait(reading: [wakeUp.descriptor], until: Uptime.now)
        return !ready.isEmpty
    }

    @Test func messagesFromAnotherThreadArriveOnceAndInOrder() throws {
        Thread.start("sender") { [mailbox] in
            for number in 0..<1000 {
                mailbox.send(number)
            }
        }
        var received: [Int] = []
        try waitUntil("all have arrived") {
            received += mailbox.takeAll()
            return received.count >= 1000
        }
        #expect(received == Array(0..<1000))
        #expect(mailbox.takeAll() == [])
    }

    @Test func theFirstMessageAfterEachTakingRings() {
        #expect(!isRinging)
        mailbox.send(1)
        #expect(isRinging)

        wakeUp.reset()
        #expect(!isRinging)
        #expect(mailbox.takeAll() == [1])
        mailbox.send(2)
        #expect(isRinging)
    }
}
