import Bytes
import Catalog
import Containers
import Formats
import Support

/// A zip, a tar or a Parquet file, read as the browser reads it: its first rows, their fields and their pictures.
enum ContainerFuzzing {
    /// More rows and larger pictures find nothing new, and slow the fuzzer.
    private static let rowsChecked: Int = 8
    private static let largestPicture: Int = 1_000_000

    static func zipSeeds() throws -> [[UInt8]] { [try MemoryFile.dataset("python.zip")] }
    static func tarSeeds() throws -> [[UInt8]] { try ["webdataset.tar", "img2dataset.tar"].map(MemoryFile.dataset) }

    static func check(_ bytes: [UInt8]) throws {
        guard let container = try? MemoryFile(bytes).container() else { return }
        for row in rows(in: container) {
            guard case .inside(let address) = row.picture, address.container == "/list" else { continue }
            try require(InnerAddress(parsing: row.address) == address, "a row's address leads back to its picture")
            guard let picture = try? picture(at: address, in: container) else { continue }
            try require(picture.bytes.count == picture.claimedSize, "a picture that is given is whole")
        }
    }

    /// A changed header would be refused for its checksum, and its fields never read.
    static func checkTar(_ bytes: [UInt8]) throws {
        var mended = bytes
        for start in stride(from: 0, through: bytes.count - 512, by: 512) where bytes.has("ustar", at: start + 257) {
            let field = start + 148..<start + 156
            mended.replaceSubrange(field, with: "        ".utf8)
            let sum = mended[start..<start + 512].reduce(0) { $0 + Int($1) }
            mended.replaceSubrange(field, with: String(sum, radix: 8).padded(to: field.count).utf8)
        }
        try check(mended)
    }

    /// Those of the first that can be read.
    static func rows(in container: Container) -> [Row] {
        var list = JoinedRows()
        try? ListReader().read(container: container) { event in
            if case .rows(let batch) = event { list.append(batch) }
            if case .rowsOnDemand(let rows) = event { list.append(rows) }
            if list.count >= rowsChecked { throw CancellationError() }
        }
        return (0..<min(list.count, rowsChecked)).compactMap { index in
            _ = list.fields(at: index)
            return try? list.waitForRow(at: index)
        }
    }

    static func picture(at address: InnerAddress, in container: Container) throws -> (bytes: [UInt8], claimedSize: Int)
    {
        let content = try container.open(address, for: Reading {})
        let bytes = try content.flow.readToEnd(limit: largestPicture, refusal: Failure("too large"), for: Reading {})
        return (bytes, content.size)
    }
}
