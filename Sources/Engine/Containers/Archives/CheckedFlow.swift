import Bytes
import CZlib
import Support

/// Holds a member to its stated size and checksum. Its last bytes are given only if all were right.
final class CheckedFlow: ByteFlow {
    static let damaged: Failure = Failure("the member is damaged")

    private let source: any ByteFlow
    private let expectedChecksum: Int?
    private let shortness: Failure
    private var missingCount: Int
    private var checksum: uLong = 0

    init(_ source: any ByteFlow, size: Int, checksum: Int? = nil, ifShort shortness: Failure) {
        self.source = source
        self.shortness = shortness
        expectedChecksum = checksum
        missingCount = size
    }

    func read(for reading: Reading) throws -> [UInt8] {
        guard missingCount > 0 else { return [] }
        let bytes = try source.read(for: reading)
        guard !bytes.isEmpty else { throw shortness }
        guard bytes.count <= missingCount else { throw Self.damaged }
        missingCount -= bytes.count
        guard let expectedChecksum else { return bytes }
        checksum = crc32_z(checksum, bytes, bytes.count)
        guard missingCount > 0 || checksum == expectedChecksum else { throw Self.damaged }
        return bytes
    }
}
