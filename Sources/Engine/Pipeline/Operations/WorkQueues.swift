import Bytes
import Foundation
import Platform
import Support

/// The two queues, and what their operations work with.
package final class WorkQueues: Sendable {
    /// A download's bytes while they wait for their filter. Too many of these pause the download queue.
    final class WaitingBytes {
        let payload: Payload
        private let queues: WorkQueues

        init(_ payload: Payload, on queues: WorkQueues) {
            self.payload = payload
            self.queues = queues
            queues.changeWaitingBytes(by: payload.bytes.count)
        }

        deinit {
            queues.changeWaitingBytes(by: -payload.bytes.count)
        }
    }

    /// A disk or a fast link brings bytes much faster than they can be decoded.
    private static let waitingLimit: Int = 24_000_000
    /// How many silent downloads may give up their place at once. Each still holds a socket.
    private static let heldUpLimit: Int = 18

    package let downloads: OperationQueue
    package let filters: OperationQueue
    package let bytes: any Bytes
    package let filterThreads: WorkerThreads
    private let width: Int
    private let heldUpCount: Locked<Int> = Locked(0)
    private let waitingBytes: Locked<Int> = Locked(0)

    /// Without `bytes` to share, it gets its own.
    package init(settings: PipelineSettings, bytes: (any Bytes)? = nil) {
        var network = settings.network
        network.concurrency = settings.maxDownloads
        self.bytes = bytes ?? ByteStore(network: network, cache: settings.cache)
        width = settings.maxDownloads
        downloads = .named("downloads", width: settings.maxDownloads)
        filters = .named("filters", width: settings.maxFilters)
        filterThreads = WorkerThreads(name: "filter", limit: settings.maxFilters)
    }

    /// How many more downloads than usual may run, because so many are getting nothing.
    package var extraWidth: Int { min(heldUpCount.current, Self.heldUpLimit) }

    /// Hangs up on everything, and lets the threads end.
    func stop() {
        bytes.stop()
        filterThreads.stop()
    }

    /// Widens the download queue for each download that is getting nothing, so that dead links do not starve live ones.
    func noteHoldUp(was: Bool, isNow: Bool) {
        guard was != isNow else { return }
        heldUpCount.withLock { count in
            count += isNow ? 1 : -1
            downloads.maxConcurrentOperationCount = width + min(count, Self.heldUpLimit)
        }
    }

    private func changeWaitingBytes(by change: Int) {
        waitingBytes.withLock { count in
            let wasOverLimit = count > Self.waitingLimit
            count += change
            let isOverLimit = count > Self.waitingLimit
            if isOverLimit != wasOverLimit { downloads.isSuspended = isOverLimit }
        }
    }
}
