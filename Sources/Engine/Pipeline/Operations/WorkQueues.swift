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

    /// What decides the width of the download queue.
    private struct Places {
        let usual: Int
        var heldUpCount: Int = 0
        /// Those that stalled downloads sit in, and the downloads from other hosts that may use them meanwhile.
        var lendable: Int = 0
        var borrowers: Set<ObjectIdentifier> = []

        var width: Int { usual + min(heldUpCount, heldUpLimit) + min(lendable, borrowers.count) }
    }

    /// A disk or a fast link brings bytes much faster than they can be decoded.
    private static let waitingLimit: Int = 24_000_000
    /// How many silent downloads may give up their place at once. Each still holds a socket.
    package static let heldUpLimit: Int = 18

    package let downloads: OperationQueue
    package let filters: OperationQueue
    package let bytes: any Bytes
    package let filterThreads: WorkerThreads
    private let places: Locked<Places>
    private let waitingBytes: Locked<Int> = Locked(0)

    /// Without `bytes` to share, it gets its own.
    package init(settings: PipelineSettings, bytes: (any Bytes)? = nil, extraPlaces: Int = 0) {
        var network = settings.network
        network.concurrency = settings.maxDownloads
        self.bytes = bytes ?? ByteStore(network: network, cache: settings.cache, containers: settings.containers)
        let width = settings.maxDownloads + extraPlaces
        places = Locked(Places(usual: width))
        downloads = .named("downloads", width: width)
        filters = .named("filters", width: settings.maxFilters)
        filterThreads = WorkerThreads(name: "filter", limit: settings.maxFilters)
    }

    /// Hangs up on everything, and lets the threads end.
    func stop() {
        bytes.stop()
        filterThreads.stop()
    }

    /// Widens the download queue for each download that is getting nothing, so that dead links do not starve live ones.
    func noteHoldUp(was: Bool, isNow: Bool) {
        guard was != isNow else { return }
        changePlaces { $0.heldUpCount += isNow ? 1 : -1 }
    }

    /// Widens it further, for as long as these downloads last.
    func lendPlaces(ofStalled stalledCount: Int, to borrowers: [DownloadOperation]) {
        changePlaces { places in
            let notGivenUp = stalledCount - min(places.heldUpCount, Self.heldUpLimit)
            places.lendable = notGivenUp.clamped(to: 0...Self.heldUpLimit)
            places.borrowers = Set(borrowers.map(ObjectIdentifier.init))
        }
    }

    /// Before the download finishes, or the queue would give its place to the stalled host.
    func takeBackPlace(from download: DownloadOperation) {
        changePlaces { $0.borrowers.remove(ObjectIdentifier(download)) }
    }

    private func changePlaces(_ change: (inout Places) -> Void) {
        places.withLock { places in
            let oldWidth = places.width
            change(&places)
            if places.width != oldWidth { downloads.maxConcurrentOperationCount = places.width }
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
