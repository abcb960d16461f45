import Demo
import Harness
import Platform
import Support
import Testing

@testable import Fixtures

/// Shards on a server, in the browser.
struct RemoteDatasetTests {
    static let pictureSize = 100_000

    let site: TestSite
    /// By path.
    let files = Locked<[String: [UInt8]]>([:])
    let version = Locked("1")
    let stalls = Locked(false)
    var workspace: Workspace { site.workspace }

    init() throws {
        site = try TestSite { [files, version, stalls] visit in
            guard let bytes = files.current[Files.name(of: visit.path)] else { return nil }
            if visit.path.hasPrefix("/no-ranges") { return Reply(body: bytes) }
            var reply = Reply.file(bytes, tag: version.current, for: visit)
            if stalls.current { reply.fault = .stall(after: 10) }
            return reply
        }
    }

    func serve(_ path: String, in folder: String = "ranges") throws -> String {
        let bytes = try Files.read(path)
        files.withLock { $0[Files.name(of: path)] = bytes }
        return site.server.url("/\(folder)/" + Files.name(of: path))
    }

    /// A hundred rows. A zip's are named `row N.png`.
    func serveArchive(_ name: String, in folder: String = "ranges") throws -> String {
        try workspace.writePictures(100, padding: Self.pictureSize)
        let zip =
            "for n in $(seq 100); do mv $(printf %03d $n).png \"row $n.png\"; echo \"row $n.png\"; done | zip -q0@"
        try workspace.shell("cd pictures; " + (name == "a.zip" ? "\(zip) ../a.zip" : "tar -caf ../\(name) *"))
        return try serve(workspace.path(name), in: folder)
    }

    @Test func aQuestionAboutAParquetFileNeedsNoneOfItsOtherColumns() throws {
        var bytes = try Files.read(dataset("pictures-indexed.parquet"))
        for offset in bytes.count / 8..<bytes.count / 4 { bytes[offset] = 0xFF }
        let address = try serve(workspace.write("spoilt.parquet", bytes))
        try #require(workspace.inview(["check", address]).errors.contains("damaged in column image.bytes"))
        let session = try site.browse(address, "--where", "caption like 'row 2%'", "--sort", "caption:desc")
        try session.wait(for: "of 11 matching", "row 29.")
    }

    @Test(arguments: ["pictures-pyarrow.parquet", "pictures-indexed.parquet", "addresses.parquet"])
    func shardsInARowShowTheirOwnPicturesAndKeepMarks(name: String) throws {
        let shards = [try serve(dataset("webdataset.tar")), try serve(dataset(name))]
        let marks = workspace.path("marks")
        let first = try site.browse(shards[0], shards[1], "--marks", marks, "--print", "index,name")
        try first.wait(for: "of 43 ")
        try first.press("G")
        try first.waitForPictures(29...40)
        try first.press(" ")
        #expect(try first.quit().output == "43\trow 40.\n")

        let second = try site.browse(shards[0], shards[1], "--marks", marks, "--print", "index,name")
        try second.wait(for: "1 marked")
        #expect(try second.quit().output == "43\trow 40.\n")
    }

    @Test func theFieldsOfAParquetRowAreReadForItsPreviewAndItsNameIsSearched() throws {
        let session = try site.browse(serve(dataset("addresses.parquet")))
        try session.wait(for: "of 40 ")
        try session.press("/37.\r")
        try session.wait(for: "of 1 matching")
        try session.wait("its score is shown") { $0.lines.contains { $0.contains(/score +37\b/) } }
    }

    @Test func tinyPicturesShareTheirRequests() throws {
        try workspace.writePictures(200, padding: 1000)
        try workspace.shell("zip -q0 a.zip pictures/*.png")
        #expect(try workspace.pictures(in: serve(workspace.path("a.zip"))) == Array(1...200))
        #expect(site.server.visits.count < 100)
    }

    @Test func theEndOfAZipIsReachedWithoutItsMiddle() throws {
        let session = try site.browse(serveArchive("a.zip"))
        try session.wait(for: "of 100 ")
        try session.waitForPictures(1...12)
        try session.press("G")
        try session.waitForPictures(89...100)
        #expect(site.server.bytesSent < 26 * Self.pictureSize)
    }

    @Test func scrollingAwayHangsUpOnTheMembersThatWereInView() throws {
        let session = try site.browse(serveArchive("a.zip"))
        try session.wait(for: "of 100 ")
        try session.waitForPictures(1...12)
        stalls.withLock { $0 = true }
        try session.press("G")
        try waitUntil("six ranges are on their way") { site.server.visits.count(where: \.isOpen) >= 6 }
        try session.press("g")
        try waitUntil("none is") { !site.server.visits.contains(where: \.isOpen) }
    }

    @Test func aTarPausesPastTheViewAndReadsOnForTheLastRow() throws {
        let session = try site.browse(serveArchive("a.tar"))
        try session.waitForPictures(1...12)
        #expect(site.server.bytesSent < 40 * Self.pictureSize)
        try session.press("G")
        try session.waitForPictures(89...100)
        try session.press(":50\r")
        try session.waitForPictures(50...50)
        #expect(site.server.bytesSent < 110 * Self.pictureSize)
    }

    @Test(arguments: ["a.zip", "a.tar", "a.tar.gz"]) func aServerWithoutRangesWorksAndIsRemarkedOn(name: String) throws
    {
        let address = try serveArchive(name, in: "no-ranges")
        #expect(try workspace.inview(["list", address]).errors.contains("does not support ranges"))
        #expect(try workspace.pictures(in: address) == Array(1...100))
        #expect(site.server.visits.count < 10)
    }

    @Test func aFileThatChangesIsNoticedAndNotMixed() throws {
        let session = try site.browse(serveArchive("a.zip"))
        try session.wait(for: "of 100 ")
        try session.waitForPictures(1...12)
        version.withLock { $0 = "2" }
        try session.press(":50\r")
        try session.wait(for: "✗ row 50.", "has changed")
    }

    @Test func aSecondSaveKnowsWhetherTheFileIsStillTheSame() throws {
        let line = "a\t" + (try serve(dataset("repeats.parquet"))) + "#image:1"
        #expect(try site.save([line]).errors.contains("1 saved"))
        #expect(try site.save([line]).errors.contains("1 already there"))
        version.withLock { $0 = "touched" }
        #expect(try site.save([line]).errors.contains("1 already there"))

        let other = try Files.read(dataset("pictures-polars.parquet"))
        files.withLock { $0["repeats.parquet"] = other }
        #expect(try site.save([line]).errors.contains("1 saved"))
        let saved = try site.savedFiles.map { TestSite.number(ofPicture: try Files.read(workspace.path("out/" + $0))) }
        #expect(saved.sorted() == [1, 7])
    }

    @Test func aFileOnDiskThatChangesIsNoticedToo() throws {
        _ = try serveArchive("a.tar")
        let session = try site.browse(workspace.path("a.tar"))
        try session.wait(for: "of 100 ")
        try workspace.shell("cd pictures; tar -cf ../a.tar $(ls -r)")
        try session.press("G")
        try session.wait(for: "✗ row 100.", "has changed")
    }
}
