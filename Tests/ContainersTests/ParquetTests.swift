import Bytes
import Catalog
import Containers
import Fuzzing
import Support
import Testing

@testable import Fixtures

struct ParquetTests {
    static let valueFiles = [
        "none", "snappy", "gzip", "brotli", "zstd", "lz4", "deltas", "polars", "duckdb", "duckdb2",
    ]

    func open(_ bytes: [UInt8], pieceSize: Int = .max) throws -> ParquetFile {
        guard case .parquet(let file) = try MemoryFile(bytes, pieceSize: pieceSize).container() else {
            throw Failure("not Parquet")
        }
        return file
    }

    func picture(_ part: String, in name: String) throws -> Int {
        try picture(part, in: #require(try MemoryFile(MemoryFile.dataset(name)).container()))
    }

    func picture(_ part: String, in container: Container) throws -> Int {
        let flow = try container.open(InnerAddress(container: "/a", part: part), for: Reading {}).flow
        return TestSite.number(ofPicture: try flow.read(for: Reading {}))
    }

    @Test(arguments: valueFiles, [1, 13, 100_000])
    func anyRangeOfRowsHasTheValuesThatWereWritten(name: String, pieceSize: Int) throws {
        let expected = String(utf8: try MemoryFile.dataset("values.txt")).split(separator: "\n").map(String.init)
        let bytes = try MemoryFile.dataset("values-\(name).parquet")
        var random = SeededRandom(seed: 1)
        let someRanges = (0..<20).map { _ in expected.indices.dropFirst(random.below(150)).prefix(1 + random.below(50))
        }
        let usedAgain = try open(bytes, pieceSize: pieceSize)
        for rows in someRanges + [expected.indices] {
            for file in [usedAgain, try open(bytes, pieceSize: pieceSize)] {
                let values = try ParquetFuzzing.values(of: file, rows: rows, in: file.columns)
                #expect(values.map { $0.joined(separator: "; ") } == Array(expected[rows]))
            }
        }
    }

    @Test func repeatsAndNullsDoNotShiftThePictures() throws {
        let pictures = (1...7).map { try? picture("image:\($0)", in: "repeats.parquet") }
        #expect(pictures == [7, nil, 7, 2, nil, 1, 2])
    }

    @Test(arguments: ["image", "images.2"]) func picturesFarIntoAGroupAreTheirOwnInAnyOrder(column: String) throws {
        let container = try #require(try MemoryFile(MemoryFile.dataset("many.parquet")).container())
        var random = SeededRandom(seed: 1)
        let rows = Array(990...1300) + (0..<300).map { _ in 990 + random.below(311) }
        let pictures = rows.map { try? picture("\(column):\($0)", in: container) }
        #expect(pictures == rows.map { $0.isMultiple(of: 7) ? nil : $0 % 5 + 1 })
    }

    @Test(arguments: [
        ("image:0", "numbered from 1 to 7"), ("image:8", "numbered from 1 to 7"), ("image:2", "no picture"),
        ("photo:1", "no column of pictures called photo"), ("image", "as in #image:41"),
    ])
    func anAddressThatLeadsNowhereSaysWhy(part: String, words: String) {
        #expect(failure { try picture(part, in: "repeats.parquet") }.contains(words))
    }

    @Test func aFileThatIsCutOffAnywhereSaysSo() throws {
        let bytes = try MemoryFile.dataset("repeats.parquet")
        let reasons = (8..<bytes.count).map { count in failure { try open(Array(bytes.prefix(count))) } }
        #expect(reasons.filter { !$0.contains("cut off") } == [])
    }

    @Test func aFooterThatClaimsGigabytesIsRefused() throws {
        var bytes = try MemoryFile.dataset("repeats.parquet")
        bytes[bytes.count - 5] = 0x7F
        #expect(failure { try open(bytes) }.contains("damaged"))
    }
}
