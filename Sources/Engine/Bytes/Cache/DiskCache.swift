import Foundation
import Imaging
import Networking
import Platform
import Support

/// Keeps replies from one run to the next. Whatever goes wrong here only costs speed, so no error comes out.
final class DiskCache: Sendable {
    private enum FolderSize {
        case unmeasured
        /// Another instance's writes are noticed at the next trim.
        case estimated(Int)
    }

    /// When the disk falls this far behind, further writes are dropped.
    private static let longestBacklog: Int = 32_000_000
    /// How long quitting waits for the disk.
    private static let patience: Seconds = 0.5
    /// A file far larger than any picture is not an entry, and is not read into memory.
    private static let largestEntry: Int = 2 * Limits.pictureBytes
    /// The pictures may be private, so only their owner may read them.
    private static let folderMode: mode_t = 0o700
    private static let fileMode: mode_t = 0o600

    private let settings: CacheSettings
    private let privateHeaders: PrivateHeaders
    private let writer: WorkerThreads = WorkerThreads(name: "cache", limit: 1)
    /// The bytes that wait to be written.
    private let backlog: Locked<Int> = Locked(0)
    private let folderSize: Locked<FolderSize> = Locked(.unmeasured)

    init(_ settings: CacheSettings, privateHeaders: PrivateHeaders) {
        self.settings = settings
        self.privateHeaders = privateHeaders
    }

    func read(_ key: String) -> Payload? {
        let path = Files.join(settings.folder.path, fileName(for: key))
        guard let (file, status) = try? Files.openRegular(path), status.size <= Self.largestEntry else { return nil }
        // The entry, and the payload that is copied out of it.
        guard MemoryCap.allows(2 * status.size) else { return nil }
        // Dates the file as used just now.
        futimens(file.number, nil)
        guard let bytes = try? file.read(upTo: status.size) else { return nil }
        return CacheEntry.payload(in: bytes)
    }

    func write(_ payload: Payload, for key: String) {
        let isPicture = (try? PictureFormat(of: payload.bytes)) != nil
        guard !settings.isReadOnly, isPicture else { return }
        guard case .allowed(let freshness) = payload.caching, isWorthKeeping(payload, freshness: freshness) else {
            remove(key)
            return
        }
        guard backlog.current < Self.longestBacklog else { return }
        backlog.withLock { $0 += payload.bytes.count }
        writer.run { [self] in
            store(payload, freshness: freshness, as: fileName(for: key))
            backlog.withLock { $0 -= payload.bytes.count }
        }
    }

    func remove(_ key: String) {
        writer.run { [self] in
            try? settings.folder.remove(fileName(for: key))
        }
    }

    func finishWriting() {
        writer.waitUntilIdle(by: Uptime.now + Self.patience)
        writer.stop()
    }

    private func isWorthKeeping(_ payload: Payload, freshness: Freshness) -> Bool {
        let canBeUsedAgain = freshness.lifetime > 0 || payload.validators.revalidationHeader != nil
        let leavesRoomForOthers = payload.bytes.count < settings.size / 2
        return canBeUsedAgain && leavesRoomForOthers
    }

    private func store(_ payload: Payload, freshness: Freshness, as name: String) {
        let head = CacheEntry.head(of: payload, freshness: freshness)
        try? Files.makeFolder(settings.folder.path, mode: Self.folderMode)
        let draft = try? DraftFile(in: settings.folder.path, holding: head, payload.bytes, mode: Self.fileMode)
        try? draft?.replace(name)
        let size = trimIfNeeded(afterAdding: head.count + payload.bytes.count)
        folderSize.withLock { $0 = .estimated(size) }
    }

    /// Returns the folder's size.
    private func trimIfNeeded(afterAdding added: Int) -> Int {
        guard case .estimated(let earlier) = folderSize.current else { return settings.folder.trim(to: settings.size) }
        let estimate = earlier + added
        if estimate <= settings.size { return estimate }
        // Going a tenth below the limit spreads the cost of reading the folder over many writes.
        let nineTenths = settings.size / 10 * 9
        return settings.folder.trim(to: nineTenths)
    }

    /// Replies to different headers are different entries, and the name gives neither away.
    private func fileName(for key: String) -> String {
        var texts = [key]
        if !privateHeaders.lines.isEmpty, let address = try? WebAddress(key) {
            texts += privateHeaders.lines(for: address)
        }
        // One bucket's name means another bucket at another endpoint.
        if !key.withRawBytes(WebAddress.hasHTTPPrefix), let address = try? WebAddress(key) {
            texts.append(address.text)
        }
        return Digest.of(texts)
    }
}
