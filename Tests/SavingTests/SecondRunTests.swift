import Bytes
import Catalog
import Foundation
import Harness
import Pipeline
import Platform
import Support
import Testing

@testable import Fixtures
@testable import Saving

/// What counts as saved already. The files are real, and so is the server.
struct SecondRunTests {
    let site: TestSite
    var workspace: Workspace { site.workspace }

    init() throws {
        site = try TestSite()
    }

    /// The row that `inview save .` makes of a file when it is run in that folder.
    func local(_ name: String, in folder: String) -> Row {
        let file = PictureRef.file(workspace.path("\(folder)/\(name)"))
        return Row(name: name, entry: "./" + name, address: "./" + name, picture: file, thumbnail: file)
    }

    func remote(_ name: String, _ number: Int) -> Row {
        let address = site.url(number)
        return Row(name: name, entry: address, address: address, picture: .web(address), thumbnail: .web(address))
    }

    /// What became of each row, in a few words.
    @discardableResult
    func save(_ rows: Row..., skipsFailed: Bool = false, longestSide: Int? = nil) throws -> [String] {
        var options = Saver.Options()
        options.skipsFailed = skipsFailed
        options.conversion.longestSide = longestSide
        var settings = PipelineSettings()
        settings.network.usesProxy = false
        var opened: Saver?
        try waitUntil("the last run has let go of the folder") {
            opened = try? Saver(folder: workspace.path("out"), options: options, settings: settings, wakeUp: WakeUp())
            return opened != nil
        }
        let saver = try #require(opened)
        var reports: [Saver.Report] = []
        for (index, row) in rows.enumerated() {
            saver.add(row, at: index)
            try waitUntil("the row ends") {
                reports += saver.takeReports()
                return saver.isIdle
            }
        }
        saver.finishWriting()
        return reports.map { report in
            switch report.ending {
            case .saved(let path): "saved " + Files.name(of: path)
            case .alreadyThere(let path): "there " + Files.name(of: path)
            case .failed: "failed"
            case .skipped: "skipped"
            }
        }
    }

    func put(_ bytes: [UInt8], at name: String) throws {
        let path = try workspace.write(name, bytes)
        try FileManager.default.setAttributes([.modificationDate: Date(timeIntervalSince1970: 1e9)], ofItemAtPath: path)
        try waitUntil("its stamp can be trusted") { try FileStamp(path: path).isSettled }
    }

    /// All have the same size, and `put` gives them the same date.
    func picture(_ number: Int) -> [UInt8] {
        Array((TestSite.picture(number) + [UInt8](repeating: 0, count: 1000)).prefix(1000))
    }

    func saved(_ name: String) throws -> [UInt8] { try Files.read(workspace.path("out/" + name)) }

    func remove(_ name: String) throws { try FileManager.default.removeItem(atPath: workspace.path(name)) }

    /// As the first release wrote it, for `inview save . --to ../out` in the folder `a`.
    func writeFolderOfFirstRelease() throws {
        try put(picture(1), at: "a/IMG_0001.png")
        try put(Array("junk".utf8), at: "a/IMG_0002.png")
        try put(picture(1), at: "out/IMG_0001.png")
        try workspace.write(
            "out/.inview-manifest",
            lines: [
                "inview-manifest 1", "failed\t4dace39eb418db28fbf01df0927b70b4\t./IMG_0002.png\tnot a picture",
                "saved\t4a7bcd238063c75a385aaf0825e1bbd3\t./IMG_0001.png\tIMG_0001.png",
            ])
    }

    @Test func oneRelativePathInTwoFoldersIsTwoPictures() throws {
        try put(picture(1), at: "a/x.png")
        try put(picture(2), at: "b/x.png")
        #expect(try save(local("x.png", in: "a")) == ["saved x.png"])
        #expect(try save(local("x.png", in: "b")) == ["saved x-1.png"])
        #expect(try save(local("x.png", in: "a")) == ["there x.png"])
        #expect(try save(local("x.png", in: "b")) == ["there x-1.png"])
        #expect(try saved("x-1.png") == picture(2))
    }

    @Test(arguments: [nil, 16]) func newBytesOfTheSameSizeAndDateAreANewPicture(longestSide: Int?) throws {
        var endings: [String] = []
        for number in [1, 2, 3, 1, 3] {
            try put(picture(number), at: "a/x.png")
            endings += try save(local("x.png", in: "a"), longestSide: longestSide)
        }
        #expect(endings == ["saved x.png", "saved x-1.png", "saved x-1-2.png", "there x.png", "there x-1-2.png"])
    }

    @Test func picturesThatWereMovedAndReorderedAreNotSavedAgain() throws {
        for (number, folder) in ["a", "b", "c"].enumerated() { try put(picture(number), at: "old/\(folder)/x.png") }
        try save(local("x.png", in: "old/a"), local("x.png", in: "old/b"), local("x.png", in: "old/c"))
        try FileManager.default.moveItem(atPath: workspace.path("old"), toPath: workspace.path("new"))
        let endings = try save(local("x.png", in: "new/c"), local("x.png", in: "new/a"), local("x.png", in: "new/b"))
        #expect(endings == ["there x-3.png", "there x.png", "there x-2.png"])
    }

    @Test func anUnchangedRunAddsNothingToTheManifestFromWhereverItLooks() throws {
        try put(picture(1), at: "a/x.png")
        try save(local("x.png", in: "a"), remote("y", 2))
        let manifest = workspace.read("out/.inview-manifest")
        #expect(try save(local("x.png", in: "out/../a"), remote("y", 2)) == ["there x.png", "there y.png"])
        #expect(workspace.read("out/.inview-manifest") == manifest)
        #expect(site.requested == [2])
    }

    @Test func aPictureWhoseOriginalIsGoneStillCountsAsSaved() throws {
        try put(picture(1), at: "a/x.png")
        try save(local("x.png", in: "a"))
        try remove("a/x.png")
        #expect(try save(local("x.png", in: "a")) == ["there x.png"])
    }

    @Test func aSavedFileThatWasReplacedIsFetchedAgainAndLeftAlone() throws {
        try save(remote("x", 1))
        try put(picture(2), at: "out/x.png")
        #expect(try save(remote("x", 1)) == ["saved x-1.png"])
        #expect(try save(remote("x", 1)) == ["there x-1.png"])
        #expect(try saved("x.png") == picture(2))
    }

    @Test func aSavedFileThatWasOnlyCopiedIsNotFetchedAgain() throws {
        try save(remote("x", 1))
        try remove("out/x.png")
        try put(TestSite.picture(1), at: "out/x.png")
        #expect(try save(remote("x", 1)) == ["there x.png"])
        #expect(site.requested == [1])
    }

    @Test func aDeletedFilesNameThatAnEarlierRowTakesIsNotMistakenForIt() throws {
        try save(remote("x", 1))
        try remove("out/x.png")
        #expect(try save(remote("x", 2), remote("x", 1)) == ["saved x.png", "saved x-2.png"])
        #expect(try saved("x-2.png") == TestSite.picture(1))
    }

    @Test func dataURLsThatDifferOnlyAtTheirEndAreTwoPictures() throws {
        let rows = [1, 2].map { last in
            let bytes = picture(1) + [UInt8](repeating: 0, count: 3000) + [UInt8(last)]
            let url = "data:image/png;base64," + Data(bytes).base64EncodedString()
            return Row(name: "x", entry: url, address: url, picture: .inline(url), thumbnail: .inline(url))
        }
        try save(rows[0])
        #expect(try save(rows[1], rows[0]) == ["saved x-1.png", "there x.png"])
    }

    @Test func aFileThatFailedIsSkippedOnlyUntilItChanges() throws {
        try put([UInt8](repeating: 0, count: 1000), at: "a/x.png")
        #expect(try save(local("x.png", in: "a")) == ["failed"])
        #expect(try save(local("x.png", in: "a"), skipsFailed: true) == ["skipped"])
        try put(picture(1), at: "a/x.png")
        #expect(try save(local("x.png", in: "a"), skipsFailed: true) == ["saved x.png"])
    }

    @Test func localPicturesThatTheFirstReleaseSavedStillCount() throws {
        try writeFolderOfFirstRelease()
        let endings = try save(local("IMG_0002.png", in: "a"), local("IMG_0001.png", in: "a"), skipsFailed: true)
        #expect(endings == ["skipped", "there IMG_0001.png"])
    }

    @Test func theFirstReleasesLinesHideNoOtherPicture() throws {
        try writeFolderOfFirstRelease()
        try put(picture(2), at: "b/IMG_0001.png")
        try put(picture(3), at: "b/IMG_0002.png")
        let endings = try save(local("IMG_0001.png", in: "b"), local("IMG_0002.png", in: "b"), skipsFailed: true)
        #expect(endings == ["saved IMG_0001-1.png", "saved IMG_0002.png"])
        #expect(try save(local("IMG_0001.png", in: "a")) == ["there IMG_0001.png"])
    }

    @Test func aLineThatWasCutOffIsDropped() throws {
        try workspace.write("out/.inview-manifest", "inview-manifest 1\nsaved\t4a7b".utf8)
        try save(remote("x", 1))
        #expect(workspace.read("out/.inview-manifest").hasPrefix("inview-manifest 1\ncheck\t"))
    }
}
