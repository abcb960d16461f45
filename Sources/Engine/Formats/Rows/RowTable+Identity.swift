import CZlib
import Catalog
import Networking
import Support

/// What marks need to know of every row, without the cost of making it.
extension RowTable {
    /// Many rows may share one long record, and each would go through all of it.
    private static let longestSummed: Int = 4096

    /// The CRC-32 of the record, without the space around it: other line ends do not make it another record.
    package func checksum(at index: RowIndex) -> UInt32 {
        let (batch, offset) = locate(index)
        let entry = batch.entries[offset]
        switch batch.shape {
        case .noRecords, .lines, .companions, .parquet: return 0
        case .table(_, _, let columns) where columns.count == 2 && entry.name.count > 0: return 0
        case .table, .json, .jsonLines, .arrays, .markup: break
        }
        return batch.bytes.withUnsafeBytes { bytes in
            let record = bytes.part(entry.record.range).trimmed.head(Self.longestSummed).bindMemory(to: UInt8.self)
            return UInt32(truncatingIfNeeded: crc32_z(0, record.baseAddress, record.count))
        }
    }

    package func showPlainTexts(at index: RowIndex, to body: (_ address: RawBytes, _ name: RawBytes) -> Void) {
        let (batch, offset) = locate(index)
        let entry = batch.entries[offset]
        batch.bytes.withUnsafeBytes { bytes in
            let address = bytes.part(entry.address.range)
            guard address.isPlainWebAddress else { return }
            let listedName = bytes.part(entry.name.range)
            guard let name = listedName.isEmpty ? address.plainFileName : listedName else { return }
            if name.isPrintableASCII { body(address, name) }
        }
    }
}

extension UnsafeRawBufferPointer {
    /// With nothing that could be text around an address.
    fileprivate var isPlainWebAddress: Bool {
        WebAddress.hasHTTPPrefix(self) && isPrintableASCII && !EmbeddedAddress.mayBeIn(self) && find("#") == nil
    }

    /// Nil if there is more to it than taking what follows the last slash.
    fileprivate var plainFileName: RawBytes? {
        let path = withoutQuery
        guard let slash = path.lastIndex(of: UInt8(ascii: "/")) else { return nil }
        let name = path.rest(from: slash + 1)
        return name.isEmpty || name.find("%") != nil ? nil : name
    }
}
