import Foundation
import Platform
import Support

/// The thread of a `FairLine`: it accepts connections, and moves their packets when their time has come.
///
/// Only that thread touches `toServer` and `toClient`.
final class LineLoop: @unchecked Sendable {
    /// Small, so that the relay does not swallow what a real line would leave waiting at the server.
    private static let receiveBufferSize: Int = 8 * 1024
    /// Left to itself it grows to megabytes, and a client that stops reading would not stop the server.
    private static let sendBufferSize: Int = 64 * 1024

    let traffic: Locked<FairLine.Traffic> = Locked(FairLine.Traffic())
    private let listener: LoopbackListener
    private let serverPort: Int
    private let roundTrip: Seconds
    private let stopSignal: WakeUp
    private var toServer: Direction
    private var toClient: Direction

    init(from listener: LoopbackListener, to serverPort: Int, bitsPerSecond: Double, roundTrip: Seconds) throws {
        self.listener = listener
        self.serverPort = serverPort
        self.roundTrip = roundTrip
        stopSignal = try WakeUp()
        let bottleneck = Bottleneck(bitsPerSecond: bitsPerSecond, travelTime: roundTrip / 2)
        toServer = Direction(bottleneck)
        toClient = Direction(bottleneck)
    }

    func stop() {
        stopSignal.ring()
    }

    func run() {
        while true {
            let readable = waitForWork()
            if readable.contains(stopSignal.descriptor.number) { return }
            let now = Uptime.now
            toServer.advance(to: now, readable: readable)
            toClient.advance(to: now, readable: readable)
            closeFinishedConnections(at: now)
            // If the server refuses, the client's connection is closed.
            if readable.contains(listener.descriptor.number) { try? acceptConnection(at: now) }
            traffic.withLock { traffic in
                traffic.byteCount = toClient.bottleneck.byteCount
                traffic.busyUntil = max(toServer.bottleneck.lastArrival, toClient.bottleneck.lastArrival)
            }
        }
    }

    private func waitForWork() -> Set<Int32> {
        let now = Uptime.now
        let sources = toServer.sourcesToRead(at: now) + toClient.sourcesToRead(at: now)
        let events = toServer.events(after: now) + toClient.events(after: now)
        return Poll.wait(
            reading: sources + [listener.descriptor, stopSignal.descriptor],
            writing: toServer.blockedTargets + toClient.blockedTargets, until: events.min())
    }

    private func acceptConnection(at now: Seconds) throws {
        guard let client = try listener.accept() else { return }
        client.setOption(SO_SNDBUF, to: Self.sendBufferSize)

        let server = try Descriptor.tcpSocket()
        server.setOption(SO_RCVBUF, to: Self.receiveBufferSize)
        // Loopback's own segments are larger than that buffer, and would stall.
        server.setOption(TCP_MAXSEG, at: Int32(IPPROTO_TCP), to: Flow.packetSize)
        server.setOption(TCP_NODELAY, at: Int32(IPPROTO_TCP), to: 1)
        try server.connect(toLoopbackPort: serverPort)
        server.stopBlocking()

        // The client hears that it is connected after a round trip, and the server half of one later.
        toServer.flows.append(Flow(from: client, to: server, opensAt: now + roundTrip))
        toClient.flows.append(Flow(from: server, to: client, opensAt: now + 1.5 * roundTrip))
        traffic.withLock { $0.connectionCount += 1 }
    }

    /// A connection lasts until one side hears that the other has closed it. Its sockets go with its two flows.
    private func closeFinishedConnections(at now: Seconds) {
        for finished in toServer.flows + toClient.flows where finished.isOver(at: now) {
            let isOfThatConnection = { (flow: Flow) in flow === finished || flow.source === finished.target }
            toServer.flows.removeAll(where: isOfThatConnection)
            toClient.flows.removeAll(where: isOfThatConnection)
        }
    }
}
