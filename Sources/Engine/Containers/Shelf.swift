import Bytes
import Catalog
import Networking
import Platform
import Support

/// The containers that are open, by their paths or addresses. The list and the pictures share them, so a file's
/// directory is read once however many of its pictures are asked for.
package final class Shelf: PictureContainers {
    package struct Opened: Sendable {
        /// Nil if the file is no container.
        package let container: Container?
        /// Where the redirects led, for a remote file.
        package let address: WebAddress?
    }

    /// One file, whether or not it has been opened yet.
    private final class Place: Sendable {
        let opening: SharedWork<String>
        let opened: Locked<Opened?> = Locked(nil)

        init(at location: String) {
            opening = SharedWork(location)
        }
    }

    private static let budget: Int = 256_000_000
    /// A container may hold a scratch file open, so there must not be too many. And where one shard ends and the next
    /// begins, neither must push the other out.
    private static let costRange: ClosedRange<Int> = 1_000_000...budget / 3

    package let pages: PageCache = PageCache()
    private let remoteFiles: RemoteFiles
    private let places: Locked<RecentlyUsed<String, Place>> = Locked(RecentlyUsed(budget: budget))
    /// These outlast their containers, so that a file that is opened again is known to be the same one.
    private let versions: Locked<[String: String]> = Locked([:])
    private let listBytes: Locked<Int> = Locked(0)

    package init(network: NetworkSettings) {
        remoteFiles = RemoteFiles(settings: network)
    }

    deinit {
        remoteFiles.stop()
    }

    package var listByteCount: Int { listBytes.current }

    /// For bytes that are no picture's own.
    package func listReading(checkpoint: @escaping Checkpoint) -> Reading {
        Reading(checkpoint: checkpoint) { [listBytes] count in listBytes.withLock { $0 += count } }
    }

    /// `location` is an absolute path, or an address on the network. `noteLackOfRanges` is called before a long wait.
    package func open(fileAt location: String, for reading: Reading, noteLackOfRanges: () throws -> Void = {}) throws
        -> Opened
    {
        let place = places.withLock { places in
            let place = places.use(location) ?? Place(at: location)
            // An archive's index grows as it is read.
            let cost = place.opened.current?.container?.cost ?? 0
            places.insert(place, for: location, cost: cost.clamped(to: Self.costRange))
            return place
        }
        try place.opening.advance(until: { place.opened.current != nil }, checkpoint: reading.checkpoint) { location in
            let opened = try openAnew(location, for: reading, noteLackOfRanges: noteLackOfRanges)
            place.opened.withLock { $0 = opened }
        }
        guard let opened = place.opened.current else { throw CancellationError() }
        return opened
    }

    /// For a file of which no row is in use, so that the next try takes it as it is then.
    package func forget(fileAt location: String) {
        places.withLock { $0.remove(location) }
        versions.withLock { $0[location] = nil }
    }

    package func version(ofRemoteFile location: String) throws -> String {
        if let known = versions.withLock({ $0[location] }) { return known }
        let found = try remoteFiles.version(of: WebAddress(location), for: listReading {})
        return versions.withLock { versions in
            // It may have been opened meanwhile.
            let first = versions[location] ?? found
            versions[location] = first
            return first
        }
    }

    package func open(_ picture: InnerAddress, for reading: Reading) throws -> Content {
        guard let container = try open(fileAt: picture.container, for: reading).container else {
            throw Failure("what it is said to be in is no zip, tar or Parquet file")
        }
        return try container.open(picture, for: reading)
    }

    private func openAnew(_ location: String, for reading: Reading, noteLackOfRanges: () throws -> Void) throws
        -> Opened
    {
        var address: WebAddress?
        let file: any SeekableFile
        if WebAddress.isWeb(location) {
            let remote = try remoteFiles.open(WebAddress(location), for: reading)
            file = remote.file
            address = remote.at
            if file is SpooledFile { try noteLackOfRanges() }
        } else {
            file = try DiskFile(path: location)
        }
        if let earlier = versions.withLock({ $0[location] }), earlier != file.version { throw Failure.fileChanged }
        let container = try Container(file, pages: pages, for: reading)
        versions.withLock { $0[location] = file.version }
        return Opened(container: container, address: address)
    }
}
