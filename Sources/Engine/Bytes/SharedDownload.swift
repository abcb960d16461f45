import Networking
import Support

/// One address being fetched, and everyone who waits for it. Guarded by the `ByteStore`'s lock.
final class SharedDownload: @unchecked Sendable {
    struct Subscriber {
        let id: Int
        let portion: Portion
        let progress: @Sendable (DownloadProgress) -> Void
        let completion: @Sendable (Result<Payload, any Error>) -> Void
        var received: Int = 0
    }

    let location: String
    var subscribers: [Subscriber] = []
    /// Nil until it is known what is already here.
    var fetch: Fetch?
    var transfer: Transfer?
    /// Whether someone has been given bytes that the disk cache has not got.
    var isWorthCaching: Bool = false
    /// Tells the events of the current transfer from stragglers of one that was hung up.
    var transferNumber: Int = 0

    init(location: String) {
        self.location = location
    }

    func reportProgress(after event: TransferEvent) {
        var progress = DownloadProgress()
        progress.held = fetch?.payload.bytes.count ?? 0
        progress.total = fetch?.payload.total
        if case .heldUp(let reason) = event { progress.holdUp = reason }
        // Bytes cross the network once, so only one subscriber counts them.
        if case .body(let bytes) = event, !subscribers.isEmpty { subscribers[0].received += bytes.count }
        for subscriber in subscribers {
            progress.received = subscriber.received
            subscriber.progress(progress)
        }
    }
}
