import Catalog
import Networking
import Platform
import Support

/// The `Bytes` of the program. It hands each picture to the implementation that knows where its bytes lie.
package final class ByteStore: Bytes {
    /// With two, one slow file does not hold up all the others.
    private static let diskThreadLimit: Int = 2
    /// A picture inside a remote file keeps its thread while it waits, so each download needs one.
    private static let innerThreadLimit: Int = 128

    private let web: WebBytes
    private let local: LocalBytes
    private let inner: LocalBytes

    package convenience init(
        network: NetworkSettings, cache: CacheSettings?, containers: (any PictureContainers)? = nil
    ) {
        self.init(network: network, cache: cache, containers: containers, budgetSize: ByteBudget.usualSize)
    }

    init(network: NetworkSettings, cache: CacheSettings?, containers: (any PictureContainers)? = nil, budgetSize: Int) {
        let diskThreads = WorkerThreads(name: "disk", limit: Self.diskThreadLimit)
        let budget = ByteBudget(size: budgetSize, concurrency: network.concurrency, threads: diskThreads)
        web = WebBytes(network: network, cache: cache, budget: budget, diskThreads: diskThreads)
        local = LocalBytes(budget: budget, threads: diskThreads)
        let innerThreads = WorkerThreads(name: "inside", limit: Self.innerThreadLimit)
        inner = LocalBytes(budget: budget, threads: innerThreads, containers: containers)
    }

    package func subscribe(
        to picture: PictureRef, portion: Portion, progress: @escaping @Sendable (DownloadProgress) -> Void,
        completion: @escaping @Sendable (Result<Payload, any Error>) -> Void
    ) -> Subscription {
        source(of: picture).subscribe(to: picture, portion: portion, progress: progress, completion: completion)
    }

    package var landedByteCount: Int { web.landedByteCount + inner.landedByteCount }

    package func held(_ picture: PictureRef, portion: Portion) -> Payload? {
        source(of: picture).held(picture, portion: portion)
    }

    package func snapshot(of picture: PictureRef) -> Snapshot? {
        source(of: picture).snapshot(of: picture)
    }

    package func forget(_ picture: PictureRef) {
        source(of: picture).forget(picture)
    }

    package func forgetAll() {
        web.forgetAll()
        local.forgetAll()
    }

    package func hangUpAll() {
        web.hangUpAll()
        local.hangUpAll()
    }

    package func stop() {
        web.stop()
        local.stop()
        inner.stop()
    }

    private func source(of picture: PictureRef) -> any Bytes {
        switch picture {
        case .web: web
        case .file, .inline, .invalid: local
        case .inside: inner
        }
    }
}
