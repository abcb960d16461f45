import Networking
import Platform
import Support

struct Subscriber {
    let id: Int
    let portion: Portion
    let progress: @Sendable (DownloadProgress) -> Void
    let completion: @Sendable (Result<Payload, any Error>) -> Void
    /// The bytes that crossed the network on its account.
    var received: Int = 0
}

/// One address being fetched, and everyone who waits for it. Guarded by the lock of `WebBytes`.
final class SharedDownload: @unchecked Sendable {
    /// The server has sent as much before a hang-up could reach it.
    private static let cheapRestOfPart: Int = 64_000
    /// A part that takes longer is dripping, and its connection is not worth the wait.
    private static let longestWaitForPart: Seconds = 1

    /// The address as the list spells it, by which its bytes are shared and kept.
    let key: String
    let address: WebAddress
    let share: ByteBudget.Share
    var subscribers: [Subscriber]
    var fetch: PictureFetch
    /// The most that anyone wanted when the latest request was sent.
    var portion: Portion
    var current: SentRequest?
    var early: EarlyRequest?
    var hasShownHowMuchIsNeeded: Bool = false
    /// Whether a reply has ended where it was asked to, short of the file's end.
    var hasHadPart: Bool = false
    /// Whether someone has been given bytes that the disk cache has not got.
    var isWorthCaching: Bool = false
    /// From a hang-up for lack of room until bytes arrive again.
    var wasHungUpForRoom: Bool = false

    init(_ key: String, for subscriber: Subscriber, share: ByteBudget.Share) throws {
        self.share = share
        self.key = key
        address = try WebAddress(key)
        subscribers = [subscriber]
        portion = subscriber.portion
        fetch = PictureFetch(address)
    }

    var isWanted: Bool { !subscribers.isEmpty }
    var transfer: Transfer? { current?.transfer }
    var transfers: [Transfer] { [transfer, early?.sent.transfer].compactMap { $0 } }

    /// Nil unless all that it has asked for has an end.
    var bytesOnTheirWay: Int? {
        guard let endOfPart = fetch.endOfPart else { return nil }
        return endOfPart - fetch.payload.bytes.count + (early?.bytesOnTheirWay ?? 0)
    }

    /// Whether it is better to wait for the end of the reply than to hang up, though the bytes that are here will do.
    var isWorthFinishing: Bool {
        if fetch.payload.isNearlyWhole { return true }
        guard let endOfPart = fetch.endOfPart, let reply = current?.reply else { return false }
        let rest = endOfPart - fetch.payload.bytes.count
        return rest < Self.cheapRestOfPart && Uptime.now - reply.beganAt < Self.longestWaitForPart
    }

    /// Those for whom the bytes that are here will do.
    var satisfiedSubscribers: [Subscriber] {
        guard !fetch.payload.isStale else { return [] }
        return subscribers.filter { fetch.payload.covers($0.portion) }
    }

    /// What a subscriber is given.
    var payloadToHandOver: Payload {
        var payload = fetch.payload
        payload.share = share
        return payload
    }

    /// After a failure.
    var seemsSingleUse: Bool { hasHadPart && current?.wasRefusedForGood == true }

    /// Some addresses work only once, and the server is then not to blame.
    func explain(_ failure: Failure) -> Failure {
        if seemsSingleUse {
            return Failure("\(failure), on asking for more than its first part; it may work only once")
        }
        guard wasHungUpForRoom else { return failure }
        return Failure("\(failure), on asking again after inview hung up to save memory; try --max-downloads 1")
    }

    func reportProgress(holdUp: String? = nil) {
        var progress = DownloadProgress()
        progress.held = fetch.payload.bytes.count
        progress.total = fetch.payload.total
        progress.holdUp = holdUp
        progress.redirectedTo = fetch.redirectedTo
        for subscriber in subscribers {
            progress.received = subscriber.received
            subscriber.progress(progress)
        }
    }
}
