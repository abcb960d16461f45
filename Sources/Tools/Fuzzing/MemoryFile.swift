import Bytes
import Containers
import Foundation
import Platform

/// A file that is all in memory, and gives only so many bytes at a time.
package final class MemoryFile: SeekableFile {
    /// The small datasets that real writers have made.
    package static let datasets: String = URL(filePath: #filePath + "/../../../../Tests/Datasets").standardized.path

    package let isDear: Bool = false
    package let version: String = ""
    private let bytes: [UInt8]
    private let pieceSize: Int

    package init(_ bytes: [UInt8], pieceSize: Int = .max) {
        self.bytes = bytes
        self.pieceSize = pieceSize
    }

    package static func dataset(_ name: String) throws -> [UInt8] {
        try Files.read(Files.join(datasets, name))
    }

    package func size(for reading: Reading) -> Int { bytes.count }

    package func readSome(_ range: Range<Int>, for reading: Reading) -> [UInt8] {
        Array(bytes[range.clamped(to: bytes.indices).prefix(pieceSize)])
    }

    package func container() throws -> Container? {
        try Container(self, pages: PageCache(), for: Reading {})
    }
}
