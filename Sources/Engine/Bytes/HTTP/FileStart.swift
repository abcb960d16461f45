import CZlib

/// A file's first bytes, known by their CRC-32.
struct FileStart: Equatable {
    private(set) var count: Int = 0
    private var checksum: uLong = 0

    mutating func append(_ bytes: ArraySlice<UInt8>) {
        // Empty bytes may have no address, and zlib takes that as a request to start again.
        guard !bytes.isEmpty else { return }
        checksum = bytes.withUnsafeBufferPointer { crc32_z(checksum, $0.baseAddress, $0.count) }
        count += bytes.count
    }
}
