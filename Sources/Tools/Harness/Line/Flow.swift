import Platform
import Support

/// One direction of one connection, and its bytes that are on their way.
final class Flow {
    private struct Packet {
        var bytes: ArraySlice<UInt8>
        let arrival: Seconds
    }

    private enum Sender {
        case open
        /// The news of that travels like a packet.
        case closed(arrival: Seconds)
    }

    /// What a TCP segment carries over Ethernet.
    static let packetSize: Int = 1460

    let source: Descriptor
    let target: Descriptor
    /// The target's buffers are full. Nothing more is read until it takes what has arrived.
    private(set) var isBlocked: Bool = false
    /// When the handshake lets the source speak.
    private let opensAt: Seconds
    private var packets: [Packet] = []
    private var sender: Sender = .open

    init(from source: Descriptor, to target: Descriptor, opensAt: Seconds) {
        self.source = source
        self.target = target
        self.opensAt = opensAt
    }

    func maySend(at now: Seconds) -> Bool {
        guard case .open = sender else { return false }
        return now >= opensAt && !isBlocked
    }

    func isOver(at now: Seconds) -> Bool {
        guard case .closed(let arrival) = sender else { return false }
        return packets.isEmpty && now >= arrival
    }

    /// When there is next something to do. Nil if only a socket can say.
    func nextEvent(after now: Seconds) -> Seconds? {
        if isBlocked { return nil }
        if let packet = packets.first { return packet.arrival }
        switch sender {
        case .open: return now < opensAt ? opensAt : nil
        case .closed(let arrival): return arrival
        }
    }

    /// Takes one packet from the source, and returns whether there was one.
    func sendPacket(through bottleneck: inout Bottleneck, at now: Seconds) -> Bool {
        guard let bytes = readPacket() else { return false }
        let arrival = bottleneck.admit(bytes.count, at: now)
        if bytes.isEmpty {
            sender = .closed(arrival: arrival)
            return false
        }
        packets.append(Packet(bytes: bytes[...], arrival: arrival))
        return true
    }

    /// Hands the target what has arrived.
    func deliver(at now: Seconds) {
        isBlocked = false
        while let packet = packets.first, packet.arrival <= now {
            let rest = packet.bytes.dropFirst(target.sendOrDiscard(packet.bytes))
            guard rest.isEmpty else {
                packets[0].bytes = rest
                isBlocked = true
                return
            }
            packets.removeFirst()
        }
    }

    /// Nil if nothing is there yet. Empty at the end, and a reset is an end too.
    private func readPacket() -> [UInt8]? {
        do {
            return try source.read(upTo: Self.packetSize)
        } catch {
            return []
        }
    }
}
