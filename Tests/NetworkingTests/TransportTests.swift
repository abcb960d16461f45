import Demo
import Harness
import Support
import Testing

@testable import Networking

final class TransportTests {
    let server: LoopbackServer
    var transport = Transport.direct()

    init() throws {
        server = try LoopbackServer { visit in
            let body = Array("hello".utf8)
            switch visit.path {
            case "/moved": return Reply(302, headers: ["Location": "/ok"])
            case "/moved-to-busy": return Reply(301, headers: ["Location": "/busy"])
            case "/busy": return Reply(503, headers: ["Retry-After": "7"], body: body)
            case "/cut": return Reply(body: body, fault: .close(after: 2))
            case "/stall": return Reply(body: body, fault: .stall(after: 2))
            default: return Reply(body: body)
            }
        }
    }

    deinit {
        transport.stop()
    }

    func start(_ path: String, delay: Request.Delay = .immediate) throws -> Recording {
        try Recording(server.url(path), delay: delay, on: transport)
    }

    @Test func onlyTheReplyAtTheEndOfTheRedirectsIsDelivered() throws {
        let recording = try start("/moved")
        try recording.waitForEnd()
        #expect(recording.responses.map(\.address.text) == [server.url("/ok")])
        #expect(recording.body == "hello")
    }

    @Test func aRefusalTellsItsStatusItsWaitAndWhereItCameFrom() throws {
        let recording = try start("/moved-to-busy")
        try recording.waitForEnd()
        #expect(recording.failure?.cause == .refused(status: 503, retryAfter: 7))
        #expect(recording.failure?.route.address.text == server.url("/busy"))
        #expect(recording.body == "")
    }

    @Test func aBrokenConnectionIsReportedAndNotTriedAgain() throws {
        let recording = try start("/cut")
        try recording.waitForEnd()
        #expect(recording.failure?.cause == .brokenConnection)
        #expect(recording.failure?.reason == Failure("the reply was cut off"))
        #expect(server.visits.count == 1)
    }

    @Test(arguments: ["/a/../b.png", "/a/./b//c.png", "/%2e%2e/b.png", "/a/..?b=/../c"])
    func aPathGoesAsItIsWritten(path: String) throws {
        try start(path).waitForEnd()
        #expect(server.visits.map(\.path) == [path])
    }

    @Test func silenceTimesOut() throws {
        transport = .direct(timeout: 0.05)
        let recording = try start("/stall")
        try recording.waitForEnd()
        #expect(recording.failure?.cause == .timedOut)
        #expect(recording.failure?.reason == Failure("timed out after 50 ms of silence"))
    }

    @Test func aCancelHangsUp() throws {
        let recording = try start("/stall")
        try waitUntil("some has arrived") { recording.body == "he" }
        transport.cancel(recording.transfer)
        try waitUntil("it hangs up") { server.visits.first?.hungUp != nil }
    }

    @Test func aRequestThatWaitsAloneHoldsUpNobody() throws {
        _ = try start("/later", delay: .alone(600))
        try start("/now").waitForEnd()
        #expect(server.visits.map(\.path) == ["/now"])
    }

    @Test func aHeldHostIsSentNothingWhileOthersAre() throws {
        let otherServer = try LoopbackServer { _ in Reply() }
        let holder = try start("/later", delay: .withWholeHost(600))
        transport.cancel(holder.transfer)
        let bystander = try start("/ok")
        try Recording(otherServer.url("/"), on: transport).waitForEnd()
        #expect(bystander.holdUps == ["waiting for a busy server"])
        #expect(server.visits.isEmpty)
    }

    @Test func thoseWhoWaitedComeBackOnlyAsPlacesFallSilent() throws {
        transport = .direct(concurrency: 1)
        let first = try start("/stall", delay: .withWholeHost(0.05))
        try start("/ok", delay: .alone(0.05)).waitForEnd()
        #expect(first.holdUps == ["no answer yet"])
        #expect(server.visits.map(\.path) == ["/stall", "/ok"])
    }

    @Test func oneWhoWaitedIsNotKeptOutByAnotherHostsTransfers() throws {
        transport = .direct(concurrency: 1)
        let slowServer = try LoopbackServer(link: Link(bitsPerSecond: 80_000, latency: 0)) { _ in
            Reply(body: [UInt8](repeating: 0, count: 2_000_000))
        }
        let slow = try Recording(slowServer.url("/"), on: transport)
        try waitUntil("some has arrived") { !slow.body.isEmpty }
        try start("/ok", delay: .alone(0.01)).waitForEnd()
        #expect(slowServer.visits.map(\.isOpen) == [true])
    }

    @Test func aShortHoldDoesNotEndALongOne() throws {
        let address = try WebAddress("http://a.test/")
        var hosts = HeldHosts()
        hosts.hold(address, until: 100, now: 0)
        hosts.hold(address, until: 10, now: 5)
        #expect(hosts.firstChance(for: address, notBefore: 0) == 100)
    }
}
