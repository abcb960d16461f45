import Platform
import Support
import Testing

@testable import Harness

/// The relay behind the benchmarks' figures. Its arithmetic is tried on a clock that the test holds.
struct FairLineTests {
    /// A client and a server with the line between them.
    struct Ends {
        let client: Descriptor
        let server: Descriptor
    }

    let listener: LoopbackListener
    let line: FairLine

    init() throws {
        listener = try LoopbackListener()
        line = try FairLine(to: listener.port, bitsPerSecond: 200e6, roundTrip: 0.004)
    }

    func connect() throws -> Ends {
        let client = try Descriptor.tcpSocket()
        try client.connect(toLoopbackPort: line.port)
        var server: Descriptor?
        try waitUntil("the server hears of it") {
            server = try listener.accept()
            return server != nil
        }
        return Ends(client: client, server: try #require(server))
    }

    @Test func bytesWaitForThoseAheadAndThenTravel() {
        var bottleneck = Bottleneck(bitsPerSecond: 8000, travelTime: 0.25)
        #expect(bottleneck.admit(500, at: 10) == 10.75)
        #expect(bottleneck.admit(250, at: 10) == 11)
        #expect(bottleneck.hasRoomFrom == 10.75 - 0.04)
    }

    @Test func anIdleLineSavesUpNothing() {
        var bottleneck = Bottleneck(bitsPerSecond: 8000, travelTime: 0.25)
        #expect(bottleneck.admit(500, at: 10) == 10.75)
        #expect(bottleneck.admit(500, at: 20) == 20.75)
    }

    @Test func sendersTakeTurnsUntilTheQueueIsFullAndKeepTheRest() throws {
        // Four packets fill this queue.
        var direction = Direction(Bottleneck(bitsPerSecond: 1e6, travelTime: 1))
        let pipes = [try Descriptor.pipe(), try Descriptor.pipe()]
        for pipe in pipes {
            try pipe.writing.write([UInt8](repeating: 0, count: 10_000))
            direction.flows.append(Flow(from: pipe.reading, to: try Descriptor.tcpSocket(), opensAt: 10))
        }
        #expect(direction.sourcesToRead(at: 9).isEmpty)
        #expect(direction.sourcesToRead(at: 10).count == 2)

        direction.advance(to: 10, readable: Set(pipes.map(\.reading.number)))
        #expect(direction.sourcesToRead(at: 10).isEmpty)
        #expect(try pipes[0].reading.read(upTo: 10_000)?.count == 7080)
        #expect(try pipes[1].reading.read(upTo: 10_000)?.count == 7080)
    }

    @Test func bothSidesGetTheirBytesInOrderAndThoseOfTheServerAreCounted() throws {
        let ends = try connect()
        try ends.client.write("hello")
        Poll.wait(reading: [ends.server], until: nil)
        #expect(try ends.server.read(upTo: 100) == Array("hello".utf8))

        let reply = (0..<100_000).map { UInt8($0 % 251) }
        try ends.server.write(reply)
        var received: [UInt8] = []
        while received.count < reply.count, let more = try ends.client.read(upTo: 65_536), !more.isEmpty {
            received += more
        }
        #expect(received == reply)
        try waitUntil("all are counted") { line.traffic.byteCount >= 100_000 }
        #expect(line.traffic.byteCount == 100_000)
        #expect(line.traffic.connectionCount == 1)
    }

    @Test func aHangUpReachesTheServerAndLeavesOtherConnections() throws {
        let kept = try connect()
        let server = try connect().server
        try waitUntil("the server hears the end") { try server.read(upTo: 1) == [] }
        try kept.server.write("x")
        #expect(try kept.client.read(upTo: 1) == Array("x".utf8))
        #expect(line.traffic.connectionCount == 2)
    }
}
