import Testing

@testable import Demo

struct AllowanceTests {
    /// A million bytes a second.
    let link = Link(bitsPerSecond: 8_000_000, latency: 0)

    @Test func whatTheLinkCarriesIsSharedEqually() {
        var allowance = Allowance(of: link)
        allowance.refill(at: 1, senderCount: 2)
        #expect(allowance.share(among: 2) == 1000)
        allowance.spend(2000)
        allowance.refill(at: 1 + 1.0 / 64, senderCount: 5)
        #expect(allowance.share(among: 5) == 3125)
    }

    @Test func aLateThreadGetsOnlyAShortBurst() {
        var allowance = Allowance(of: link)
        allowance.refill(at: 1, senderCount: 1)
        allowance.refill(at: 9, senderCount: 1)
        #expect(allowance.share(among: 1) == 20_001)
    }

    @Test func anIdleLinkSavesNothingUp() {
        var allowance = Allowance(of: link)
        allowance.refill(at: 1, senderCount: 1)
        allowance.refill(at: 2, senderCount: 0)
        allowance.refill(at: 9, senderCount: 1)
        #expect(allowance.share(among: 1) == 2000)
    }
}
