import Bytes
import Foundation
import Networking
import Platform
import Support

/// The two queues, and what their operations work with.
package final class WorkQueues: Sendable {
    /// A download's bytes while they wait for their filter. Too many of these pause the download queue.
    final class Waiting {
        let payload: Payload
        private let queues: WorkQueues

        init(_ payload: Payload, on queues: WorkQueues) {
            (self.payload, self.queues) = (payload, queues)
            queues.noteWaiting(payload.bytes.count)
        }

        deinit {
            queues.noteWaiting(-payload.bytes.count)
        }
    }

    /// A disk or a fast link brings bytes much faster than they can be decoded.
    private static let waitingLimit: Int = 24_000_000
    /// How many silent downloads may give up their place at once. Each still holds a socket.
    private static let heldUpLimit: Int = 18

    package let downloads: OperationQueue
    package let filters: OperationQueue
    let store: ByteStore
    let filterThreads: WorkerThreads
    private let width: Int
    private let heldUp: Locked<Int> = Locked(0)
    private let waitingBytes: Locked<Int> = Locked(0)

    init(settings: PipelineSettings, store: ByteStore? = nil) {
        var network = settings.network
        network.concurrency = settings.maxDownloads
        width = settings.maxDownloads
        downloads = .named("downloads", width: settings.maxDownloads)
        filters = .named("filters", width: settings.maxFilters)
        self.store =
            store
            ?? ByteStore(network: network, cache: settings.cache)
        filterThreads = WorkerThreads(name: "filter", limit: settings.maxFilters)
    }

    var extraWidth: Int { min(heldUp.current, Self.heldUpLimit) }

    /// Hangs up on everything, and lets the threads end.
    package func stop() {
        store.stop()
        filterThreads.stop()
    }

    /// Widens the download queue for each download that is getting nothing, so that dead links do not starve live ones.
    func noteHeldUp(from was: Bool, to isNow: Bool) {
        guard was != isNow else { return }
        heldUp.withLock { count in
            count += isNow ? 1 : -1
            downloads.maxConcurrentOperationCount = width + min(count, Self.heldUpLimit)
        }
    }

    private func noteWaiting(_ change: Int) {
        waitingBytes.withLock { count in
            let wasOver = count > Self.waitingLimit
            count += change
            if wasOver != (count > Self.waitingLimit) { downloads.isSuspended = !wasOver }
        }
    }
}
