import Platform
import Support

/// A local file. It is opened for each read, so a thousand shards need no thousand descriptors.
package final class DiskFile: SeekableFile {
    /// Small enough to notice a cancel at once, and to stay in the processor's cache.
    static let largestRead: Int = 131_072

    package let isDear: Bool = false
    package let version: String
    private let path: String
    private let byteCount: Int

    package init(path: String) throws {
        self.path = path
        version = try FileStamp(path: path).text
        byteCount = try Files.openRegular(path).status.size
    }

    package func size(for reading: Reading) -> Int { byteCount }

    package func readSome(_ range: Range<Int>, for reading: Reading) throws -> [UInt8] {
        guard range.lowerBound < byteCount else { return [] }
        let file = try Files.openRegular(path).file
        let bytes = try file.read(at: range.lowerBound, upTo: min(range.count, Self.largestRead))
        // Afterwards, so that a change during the read shows too.
        guard try FileStamp(path: path).text == version else { throw Failure.fileChanged }
        return bytes
    }
}
