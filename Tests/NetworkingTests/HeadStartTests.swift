import Demo
import Testing

@testable import Networking

struct HeadStartTests {
    let address: WebAddress
    var hosts = KnownHosts()

    init() throws {
        address = try WebAddress("https://photos.test/1.jpg")
    }

    mutating func learn(isHTTP2: Bool = false, size: Int = 300_000, lineTimes: [Double]) {
        hosts.noteReply(from: address, isHTTP2: isHTTP2)
        for time in lineTimes { hosts.noteBody(from: address, size: size, lineTime: time) }
    }

    @Test mutating func itLastsAsLongAsAUsualFileTakes() {
        #expect(hosts.headStart(at: address) == 0)
        learn(lineTimes: [0.01, 0.12, 3])
        #expect(hosts.headStart(at: address) == 0.12)
    }

    @Test(arguments: [true, false])
    func theFirstRequestToAnIdleHostBeginsAloneAndThenTheOthersTogether(allowsHeadStart: Bool) throws {
        let server = try LoopbackServer { _ in Reply(fault: .silence) }
        let address = try WebAddress(server.url("/"))
        let loop = TransferLoop(MultiHandle(concurrency: 6), settings: Transport.direct().settings)
        defer { loop.close() }
        loop.hosts.noteReply(from: address, isHTTP2: false)
        loop.hosts.noteBody(from: address, size: 300_000, lineTime: 1)
        let transfers = (1...3).map { _ in Transfer(Request(address), allowsHeadStart: allowsHeadStart) { _ in } }
        loop.multi.wakeUp()
        loop.turn(adding: transfers)
        #expect(loop.jobs.count { $0.exchange != nil } == (allowsHeadStart ? 1 : 3))
        transfers[0].end()
        loop.multi.wakeUp()
        loop.turn(adding: [])
        #expect(loop.jobs.count { $0.exchange != nil } == 2)
        withExtendedLifetime(server) {}
    }

    @Test mutating func itNeverLastsOverASecond() {
        learn(lineTimes: [30])
        #expect(hosts.headStart(at: address) == 1)
    }

    @Test(arguments: [(true, 300_000), (false, 30_000)])
    mutating func thereIsNoneOverHTTP2OrForSmallFiles(isHTTP2: Bool, size: Int) {
        learn(isHTTP2: isHTTP2, size: size, lineTimes: [0.12])
        #expect(hosts.headStart(at: address) == 0)
    }

    @Test mutating func requestsWaitForAConnectionOnlyWhileItMayTurnOutToBeShared() throws {
        #expect(hosts.maySpeakHTTP2(address))
        #expect(!hosts.maySpeakHTTP2(try WebAddress("http://photos.test/1.jpg")))
        learn(lineTimes: [])
        #expect(!hosts.maySpeakHTTP2(address))
    }

    @Test(arguments: [(0.16, nil, true), (0.16, 0.08, true), (0.16, 0.001, false), (0.001, 0.5, false)])
    func neitherABusyMachineNorASlowServerMakesItFar(handshake: Double, latency: Double?, isFar: Bool) {
        #expect(Distance(handshake: handshake, latency: latency).isFar == isFar)
    }
}
