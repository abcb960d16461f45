import Foundation
import Imaging
import Networking
import Platform
import Support

package struct CacheSettings: Sendable {
    package static let usualSize: Int = 500_000_000

    let folder: CacheFolder
    let size: Int
    package var isReadOnly: Bool = false

    package init(folder: CacheFolder, size: Int) {
        (self.folder, self.size) = (folder, size)
    }
}

/// Keeps replies from one run to the next. Whatever goes wrong here only costs speed, so no error comes out.
final class DiskCache: Sendable {
    /// When the disk falls this far behind, further writes are dropped.
    private static let longestBacklog: Int = 32_000_000
    /// How long quitting waits for the disk.
    private static let patience: Seconds = 0.5

    private let settings: CacheSettings
    private let privateHeaders: PrivateHeaders
    private let writer: WorkerThreads = WorkerThreads(name: "cache", limit: 1)
    private let backlog: Locked<Int> = Locked(0)
    /// Nil until the folder has been measured. Another instance's writes are noticed at the next trim.
    private let size: Locked<Int?> = Locked(nil)

    init(_ settings: CacheSettings, privateHeaders: PrivateHeaders) {
        (self.settings, self.privateHeaders) = (settings, privateHeaders)
    }

    func read(_ location: String) -> Payload? {
        guard let (file, status) = try? Files.openRegular(path(for: location)), status.size <= 2 * Limits.pictureBytes
        else { return nil }
        futimens(file.number, nil)
        return (try? file.read(upTo: status.size)).flatMap(CacheEntry.payload)
    }

    func write(_ payload: Payload, for location: String) {
        guard !settings.isReadOnly, (try? PictureFormat(of: payload.bytes)) != nil else { return }
        guard let freshness = payload.freshness, freshness.lifetime > 0 || payload.revalidationHeader != nil,
            payload.bytes.count < settings.size / 2
        else { return remove(location) }
        guard backlog.current < Self.longestBacklog else { return }
        backlog.withLock { $0 += payload.bytes.count }
        writer.run { [self] in
            defer { backlog.withLock { $0 -= payload.bytes.count } }
            let head = CacheEntry.head(of: payload, freshness: freshness)
            try? Files.makeFolder(settings.folder.path, mode: 0o700)
            try? DraftFile(in: settings.folder.path, holding: head, payload.bytes, mode: 0o600).replace(
                Files.name(of: path(for: location)))
            let estimate = size.current.map { $0 + head.count + payload.bytes.count }
            // Going a tenth below the limit spreads the cost of reading the folder over many writes.
            let measured =
                estimate.flatMap { $0 <= settings.size ? $0 : nil }
                ?? settings.folder.trim(to: estimate == nil ? settings.size : settings.size / 10 * 9)
            size.withLock { $0 = measured }
        }
    }

    func remove(_ location: String) {
        writer.run { [self] in unlink(path(for: location)) }
    }

    func finishWriting() {
        writer.waitUntilIdle(by: Uptime.now + Self.patience)
        writer.stop()
    }

    /// Replies to different headers are different entries, and the name gives neither away.
    private func path(for location: String) -> String {
        let headers = privateHeaders.lines.isEmpty ? [] : (try? WebAddress(location)).map(privateHeaders.lines) ?? []
        return Files.join(settings.folder.path, Digest.of([location] + headers))
    }
}
