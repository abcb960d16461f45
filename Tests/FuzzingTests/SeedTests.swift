import Bytes
import Formats
import Imaging
import Testing

@testable import Fuzzing

/// A check passes any input that its parser refuses, so a seed that is refused would test nothing.
struct SeedTests {
    @Test func eachListSeedGivesRows() throws {
        let counts = try ListFuzzing.seeds().map { ListFuzzing.rows(in: $0).count }
        #expect(counts == [2, 1, 2, 1, 2, 1, 1, 1, 1, 3, 2, 2, 1, 2])
    }

    @Test func eachContainerSeedGivesRows() throws {
        let workbooks = try WorkbookFuzzing.seeds().map(WorkbookFuzzing.workbook)
        let seeds = try ContainerFuzzing.zipSeeds() + ContainerFuzzing.tarSeeds() + workbooks
        let counts = try seeds.map { ContainerFuzzing.rows(in: try #require(try MemoryFile($0).container())).count }
        #expect(counts == [3, 3, 2, 3, 3])
    }

    @Test func eachParquetSeedGivesValues() throws {
        #expect(try ParquetFuzzing.seeds().allSatisfy { ParquetFuzzing.lastRows(of: MemoryFile($0))?.isEmpty == false })
    }

    @Test func eachJPEGSeedHasAShortcut() throws {
        for seed in try JPEGFuzzing.seeds() {
            var outline = JPEGOutline()
            outline.read(seed)
            #expect(outline.shortcut(toFit: JPEGFuzzing.box) != nil)
        }
    }

    @Test func thePartialSeedsGiveAPictureInEachFormat() throws {
        let pictures = try PartialFuzzing.seeds().map {
            try Picture(partOf: $0, byteCount: nil, toFit: PartialFuzzing.box)
        }
        #expect(pictures.map { $0?.info.format } == [.jpeg, .jpeg, .png, .png, .gif, .webp, .webp])
    }

    @Test func theCacheSeedsAreAWholeEntryAndAPart() {
        let payloads = CacheFuzzing.seeds().map { CacheEntry.payload(in: CacheFuzzing.entry(holding: $0)) }
        #expect(payloads.map { $0?.isWhole } == [true, false])
    }

    @Test func theMarksSeedMarksBothRows() throws {
        #expect(try MarksFuzzing.markedAddresses(in: MarksFuzzing.seeds()[0]) == ["http://a/1", "http://a/2"])
    }
}
