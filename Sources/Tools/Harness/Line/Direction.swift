import Platform
import Support

/// All the flows that go one way along a line. They take turns at its bottleneck, a packet each.
struct Direction {
    private(set) var bottleneck: Bottleneck
    /// The one whose turn is next comes first.
    var flows: [Flow] = []

    init(_ bottleneck: Bottleneck) {
        self.bottleneck = bottleneck
    }

    var blockedTargets: [Descriptor] { flows.filter(\.isBlocked).map(\.target) }

    /// None while the queue is full, which is what holds the senders back.
    func sourcesToRead(at now: Seconds) -> [Descriptor] {
        guard now >= bottleneck.hasRoomFrom else { return [] }
        return flows.filter { $0.maySend(at: now) }.map(\.source)
    }

    /// The times at which a packet arrives, a handshake ends or the queue has room again.
    func events(after now: Seconds) -> [Seconds] {
        var times = flows.compactMap { $0.nextEvent(after: now) }
        if now < bottleneck.hasRoomFrom { times.append(bottleneck.hasRoomFrom) }
        return times
    }

    /// Delivers what has arrived, and fills the queue from the sockets that have something to send.
    mutating func advance(to now: Seconds, readable: Set<Int32>) {
        for flow in flows { flow.deliver(at: now) }

        var waiting = readable
        while now >= bottleneck.hasRoomFrom {
            guard let turn = flows.firstIndex(where: { waiting.contains($0.source.number) }) else { return }
            let flow = flows.remove(at: turn)
            flows.append(flow)
            let hasSent = flow.sendPacket(through: &bottleneck, at: now)
            if !hasSent { waiting.remove(flow.source.number) }
        }
    }
}
