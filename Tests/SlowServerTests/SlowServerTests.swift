import Harness
import SlowServer
import Support
import Testing

struct SlowServerTests {
    let server: SlowServer

    init() {
        var plan = SlowLine.Plan()
        plan.tick = 0.001
        plan.duration = { _ in 0.01 }
        plan.isShared = true
        plan.missing = ["gone"]
        server = SlowServer(line: SlowLine(plan))
    }

    @Test func aTransferBringsThePhotoOfItsName() {
        #expect(server.transfer(of: "heron").requestAndWait()?.name == "heron")
    }

    @Test func aHangUpStopsTheBytesAndStillCallsBack() throws {
        server.line.pause { status in status.visits.contains { $0.state == .sending && $0.fraction >= 0.5 } }
        let answers = Locked<[Photo?]>([])
        let transfer = server.request("heron") { photo in answers.withLock { $0.append(photo) } }
        try waitUntil("it is halfway") { server.line.isPaused }
        transfer.hangUp()
        try waitUntil("it calls back") { !answers.current.isEmpty }
        #expect(answers.current == [nil])
        #expect(server.line.visits[0].state == .hungUp)
        #expect(server.line.visits[0].fraction < 0.7)
    }

    @Test func aTransferThatWasHungUpFirstNeverConnects() {
        let transfer = server.transfer(of: "heron")
        transfer.hangUp()
        #expect(transfer.requestAndWait() == nil)
        #expect(server.line.visits.map(\.state) == [.calledOff])
    }

    @Test func twoTransfersOnASharedLineTakeTwiceAsLong() throws {
        server.line.pause()
        server.request("one") { _ in }
        server.request("two") { _ in }
        server.line.carryOn()
        try waitUntil("both have come") { server.line.visits.allSatisfy { $0.state == .sent } }
        #expect((0.0195...0.0215).contains(server.line.status.busyTime))
    }

    @Test func aMissingPhotoAndACancelThrowDifferentErrors() async {
        await #expect(throws: SlowServer.NotFound.self) { try await server.photo(named: "gone") }
        server.line.pause()
        let task = Task { try await server.photo(named: "heron") }
        task.cancel()
        server.line.carryOn()
        await #expect(throws: CancellationError.self) { try await task.value }
    }
}
