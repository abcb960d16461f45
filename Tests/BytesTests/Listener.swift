import Bytes
import Catalog
import Harness
import Networking
import Support

/// One subscription, and all that it is told.
final class Listener {
    let subscription: Subscription
    let reports = Locked<[DownloadProgress]>([])
    let results = Locked<[Result<Payload, any Error>]>([])

    init(to picture: PictureRef, portion: Portion = .whole, in store: any Bytes) {
        subscription = store.subscribe(
            to: picture, portion: portion,
            progress: { [reports] progress in reports.withLock { $0.append(progress) } },
            completion: { [results] result in results.withLock { $0.append(result) } })
    }

    func wait(untilItHolds count: Int) throws {
        try waitUntil("\(count) bytes are here") { reports.current.last?.held == count }
    }

    func payload() throws -> Payload {
        try waitUntil("it is complete") { !results.current.isEmpty }
        return try results.current[0].get()
    }

    func text() throws -> String {
        String(utf8: try payload().bytes)
    }
}
