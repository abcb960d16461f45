import Platform
import Support

/// A client's socket, for the life of one request.
final class Connection {
    enum Phase {
        case readingRequest
        /// The request is on its way over the pretend link.
        case delayed(Visit, until: Seconds)
        case waitingForReply
        case replying(Reply)
    }

    /// What a read brought.
    enum Arrival {
        case partOfRequest
        case request(Visit)
        case hangUp
    }

    private static let longestRead: Int = 64 * 1024
    /// A client that sends more than this is dropped.
    private static let longestRequest: Int = 1024 * 1024
    private static let endOfRequest: [UInt8] = Array("\r\n\r\n".utf8)

    let socket: Descriptor
    /// For the thread that makes the replies.
    let hasHungUp: Locked<Bool> = Locked(false)
    var phase: Phase = .readingRequest
    /// Where the visit is in the server's log, once it is there.
    var logIndex: Int?
    private(set) var unsent: ArraySlice<UInt8> = []
    /// Whether the socket took less than it was given last time.
    private(set) var isClogged: Bool = false
    private var received: [UInt8] = []

    init(_ socket: Descriptor) {
        self.socket = socket
    }

    /// Call this when the socket can be read.
    func read() -> Arrival {
        guard let bytes = try? socket.read(upTo: Self.longestRead), !bytes.isEmpty else { return .hangUp }
        guard received.count < Self.longestRequest else { return .hangUp }
        received += bytes
        let isWhole = received.suffix(Self.endOfRequest.count).elementsEqual(Self.endOfRequest)
        guard case .readingRequest = phase, isWhole else { return .partOfRequest }
        let visit = Visit(head: received[...], at: Uptime.now)
        received = []
        return .request(visit)
    }

    func start(_ reply: Reply) {
        phase = .replying(reply)
        unsent = reply.bytesToSend[...]
    }

    /// Returns how many bytes the socket took.
    func send(upTo limit: Int) -> Int {
        let offered = unsent.prefix(limit)
        let count = (try? socket.writeSome(offered)) ?? 0
        isClogged = count < offered.count
        unsent = unsent.dropFirst(count)
        return count
    }
}
