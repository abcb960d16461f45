import Foundation
import Networking
import Operations
import Platform
import Support

package struct PipelineSettings: Sendable {
    /// What browsers allow themselves with one server.
    package var maxDownloads: Int = 6
    package var maxFilters: Int = min(System.coreCount, 8)
    /// Longer than the gap between two repeats of a held key, and too short to notice.
    package var settle: Seconds = 0.05
    package var filterDelay: Seconds = 0
    package var policy: Policy = .cancel
    package var network: NetworkSettings = NetworkSettings()
    package var cache: CacheSettings?

    package init() {}
}

/// The two queues, and what their operations work with.
package final class WorkQueues: Sendable {
    /// How many silent downloads may give up their place at once. Each still holds a socket.
    private static let heldUpLimit: Int = 18

    package let downloads: OperationQueue
    package let filters: OperationQueue
    let store: ByteStore
    let filterThreads: WorkerThreads
    private let width: Int
    private let heldUp: Locked<Int> = Locked(0)

    init(settings: PipelineSettings, store: ByteStore? = nil) {
        var network = settings.network
        network.concurrency = settings.maxDownloads
        width = settings.maxDownloads
        downloads = .named("downloads", width: settings.maxDownloads)
        filters = .named("filters", width: settings.maxFilters)
        self.store =
            store
            ?? ByteStore(
                transport: Transport(settings: network),
                cache: settings.cache.map { DiskCache($0, privateHeaders: network.privateHeaders) })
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
}
