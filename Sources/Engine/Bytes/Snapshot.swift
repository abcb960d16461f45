import Catalog
import Platform

/// The start of a file at one moment. It shares no memory with the download, which would otherwise have to copy all
/// its bytes to add one more.
package struct Snapshot: Sendable {
    package let bytes: [UInt8]
    /// The size of the whole file, if the server has said.
    package let total: Int?

    package init(bytes: [UInt8], total: Int?) {
        self.bytes = bytes
        self.total = total
    }
}

extension WebBytes {
    /// Transfers and cancels wait while a piece is copied. This much takes a fraction of a millisecond.
    private static let snapshotPieceSize: Int = 500_000

    /// Nil if there are no bytes that the server has vouched for, or if the download starts again meanwhile.
    func snapshot(of picture: PictureRef) -> Snapshot? {
        guard case .web(let key) = picture else { return nil }
        let start = withPayload(of: key) { (serial: $0.serial, count: $0.bytes.count, total: $0.total) }
        guard let start, start.count > 0, MemoryCap.allows(start.count) else { return nil }

        var bytes: [UInt8] = []
        bytes.reserveCapacity(start.count)
        while bytes.count < start.count {
            let end = min(start.count, bytes.count + Self.snapshotPieceSize)
            let wasCopied = withPayload(of: key) { payload in
                guard payload.serial == start.serial, end <= payload.bytes.count else { return false }
                bytes += payload.bytes[bytes.count..<end]
                return true
            }
            guard wasCopied == true else { return nil }
        }
        return Snapshot(bytes: bytes, total: start.total)
    }

    /// Lends the payload with the lock held.
    private func withPayload<Value>(of key: String, _ body: (Payload) -> Value) -> Value? {
        change { state in
            let payload = state.downloads[key]?.fetch.payload ?? state.held.use(key)
            guard let payload, !payload.isStale else { return nil }
            return body(payload)
        }
    }
}
