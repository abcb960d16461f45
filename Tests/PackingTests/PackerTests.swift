import Harness
import Packing
import Support
import Testing

/// Against what the packers' own programs write.
struct PackerTests {
    static let packers: [Packer] = [.gzip, .zstd, .xz, .bzip2]
    let text = Array((1...3000).map { "line \($0)\n" }.joined().utf8)

    func packed(by packer: Packer) throws -> [UInt8] {
        try Workspace().run([packer.rawValue, "-c"], input: text).bytes
    }

    func unpack(_ bytes: [UInt8], pieceSize: Int = 7) throws -> (bytes: [UInt8], isComplete: Bool) {
        let decompressor = try #require(bytes.withUnsafeBytes(Packer.init)).makeDecompressor()
        var output: [UInt8] = []
        var unread: [UInt8] = []
        for start in stride(from: 0, to: bytes.count, by: pieceSize) {
            unread += bytes.dropFirst(start).prefix(pieceSize)
            while true {
                let piece = try unread.withUnsafeBytes { try decompressor.piece(from: $0, upTo: 1000) }
                unread.removeFirst(piece.used)
                output += piece.bytes
                if piece.bytes.isEmpty { break }
            }
        }
        return (output, decompressor.isComplete)
    }

    @Test(arguments: packers, [1, 7, 100_000])
    func twoFilesJoinedComeOutAsOneHoweverTheyArrive(packer: Packer, pieceSize: Int) throws {
        let once = try packed(by: packer)
        let unpacked = try unpack(once + once, pieceSize: pieceSize)
        #expect(unpacked.bytes == text + text)
        #expect(unpacked.isComplete)
    }

    @Test(arguments: packers) func aFileWithoutItsLastBytesIsNotComplete(packer: Packer) throws {
        #expect(try !unpack(packed(by: packer).dropLast(2)).isComplete)
    }

    @Test(arguments: packers) func aChangedByteIsDamage(packer: Packer) throws {
        var bytes = try packed(by: packer)
        bytes[bytes.count - 2] ^= 0xFF
        #expect(throws: Damage.self) { try unpack(bytes) }
    }
}
