import Harness
import Platform
import Testing

@testable import Fixtures

/// Shards on disk, through `list` and `save`.
struct LocalDatasetTests {
    let workspace: Workspace

    init() throws {
        workspace = try Workspace()
    }

    @Test(arguments: ["pyarrow", "indexed", "polars", "duckdb"])
    func eachRowOfAParquetFileHasItsOwnPictureAndName(writer: String) throws {
        let file = dataset("pictures-\(writer).parquet")
        #expect(try workspace.pictures(in: file) == Array(1...40))
        #expect(try workspace.names(in: file) == (1...40).map { "row \($0)." })
    }

    @Test func aClassIsShownByItsName() throws {
        let names = try workspace.names(in: dataset("pictures-datasets.parquet"), "--name-field", "label")
        #expect(names.prefix(4) == ["dog", "fox", "cat", "dog"])
    }

    @Test func aListOfPicturesGivesItsFirstUnlessItIsNamed() throws {
        #expect(try workspace.pictures(in: dataset("lists.parquet")) == [1, 0, 0, 3])
        #expect(try workspace.pictures(in: dataset("lists.parquet"), "--url-field", "images") == [1, 2, 0, 0, 3])
    }

    @Test func img2datasetsShardsAreReadInBothForms() throws {
        #expect(try workspace.pictures(in: dataset("img2dataset.parquet")).sorted() == [0, 1, 3])
        #expect(try workspace.names(in: dataset("img2dataset.tar")).sorted() == ["row 1.", "row 3."])
    }

    @Test func severalShardsAreOneListWhereverTheyLie() throws {
        let names = ["pictures-polars.parquet", "webdataset.tar", "python.zip"]
        let odd = try names.map { try workspace.write("a b, #1/" + $0.prefix(3), Files.read(dataset($0))) }
        #expect(try workspace.pictures(in: odd[0], odd[1], odd[2]) == Array(1...40) + [1, 2, 3, 1, 2, 3])
    }

    @Test func relativeAddressesStartAtTheBase() throws {
        let listed = try workspace.inview(["list", dataset("addresses.parquet"), "--base", "http://x.test/a"])
        #expect(listed.lines.last == "row 40.\thttp://x.test/a/ok/40.png")
    }

    @Test(arguments: ["python.zip", "../Datasets/python.zip"]) func anArchivesRowsNameItWhereItIs(name: String) throws {
        let listed = try workspace.inview(["list", dataset(name), "--base", "http://x.test/", "--print", "url"])
        #expect(listed.lines.first == dataset("python.zip") + "#a%20b/1.png")
    }

    @Test func aSampleOfATarIsOneRowWithFields() throws {
        #expect(try workspace.names(in: dataset("webdataset.tar")) == ["row 1.", "row 2.", "row 3."])
        #expect(try workspace.names(in: dataset("webdataset.tar"), "--name-field", "score") == ["1", "2", "3"])
    }

    @Test func picturesOfOneKeyKeepTheirOwnCaptionsApart() throws {
        for name in ["a.1.png", "a.2.png", "b.png", "b.seg.png"] { try workspace.write(name, TestSite.picture(1)) }
        try workspace.shell("echo one > a.1.txt; echo two > a.2.txt; echo both > b.txt; tar -cf x.tar [ab].*")
        #expect(try workspace.names(in: workspace.path("x.tar")) == ["one", "two", "both (png)", "both (seg.png)"])
    }

    @Test(arguments: ["1", "IMAGE", "image.bytes"]) func theColumnOfPicturesMayBeNamedLoosely(field: String) throws {
        #expect(try workspace.pictures(in: dataset("pictures-pyarrow.parquet"), "--url-field", field) == Array(1...40))
    }

    @Test func aMaskOrAnEmptyColumnIsNotThePicture() throws {
        #expect(try workspace.pictures(in: dataset("rivals.parquet")) == [1])
        #expect(try workspace.inview(["list", dataset("rivals.parquet")]).errors.contains("could as well be mask"))
    }

    @Test func marksInAParquetFileHoldForACopyOfItAndNotForOtherRows() throws {
        let original = try Files.read(dataset("pictures-pyarrow.parquet"))
        let file = try workspace.write("a.parquet", original)
        let marks = workspace.path("marks")
        let session = try TerminalSession([Workspace.binary, file, "--marks", marks], in: workspace)
        try session.wait(for: "row 2.")
        try session.press("j ")
        #expect(try session.quit().output == file + "#image:2\n")

        try workspace.write("a.parquet", Files.read(dataset("pictures-datasets.parquet")))
        let run = try workspace.inview(["list", file, "--marks", marks, "--marked"])
        #expect(run.lines == [])
        #expect(run.errors.contains("1 mark not in it any more"))

        try workspace.write("a.parquet", original)
        #expect(try workspace.names(in: file, "--marks", marks, "--marked", "--name-field", "image.path") == ["2.png"])
    }

    @Test func aComicIsInTheOrderOfItsPages() throws {
        for number in [10, 2, 1] { try workspace.write("p\(number).png", TestSite.picture(number)) }
        try workspace.shell("zip -q a.cbz p10.png p2.png p1.png")
        #expect(try workspace.pictures(in: workspace.path("a.cbz")) == [1, 2, 10])
    }

    @Test func aMembersNameIsNeverAnAddressToFetch() throws {
        try workspace.write("x.png", TestSite.picture(1))
        try workspace.shell("tar -cf a.tar --transform 's,^,a(http://127.0.0.1:1/b.png),' x.png")
        #expect(try workspace.pictures(in: workspace.path("a.tar")) == [1])
    }

    @Test func aZipsChecksumInAListIsNoPicture() throws {
        let list = Array("url,preview\nhttp://x.test/a.zip#sha256=ab,http://x.test/1.jpg\n".utf8)
        #expect(try workspace.inview(["list", "--print", "url"], input: list).lines == ["http://x.test/1.jpg"])
    }

    @Test func aMembersNameIsNeverAPathToWriteTo() throws {
        try workspace.write("x.png", TestSite.picture(1))
        try workspace.shell("tar -cPf a.tar --transform 's,^,../../escaped,' x.png")
        _ = try workspace.inview(["save", workspace.path("a.tar"), "--to", workspace.path("a/b/out")])
        #expect(try Files.entries(of: workspace.path("a")).map(\.name) == ["b"])
        #expect(try Files.entries(of: workspace.path("a/b/out")).count { $0.name.hasSuffix("escapedx.png") } == 1)
    }

    @Test(arguments: ["encrypted.parquet", "encrypted-column.parquet", "a.zip"])
    func anEncryptedFileIsNamedAsSuch(name: String) throws {
        try workspace.writePictures(2)
        try workspace.shell("zip -qr -P secret a.zip pictures; cp '\(dataset(""))'/encrypted* .")
        let run = try workspace.inview(["list", workspace.path(name)])
        #expect(run.errors.contains("is encrypted"))
        #expect(run.status == 1)
    }

    @Test(arguments: ["tar -cf a pictures/*", "zip -q0 a.zip pictures/*; mv a.zip a"])
    func theRowsBeforeACutStayUsable(command: String) throws {
        try workspace.writePictures(9, padding: 20_000)
        try workspace.shell(command + "; truncate -s 75000 a")
        let run = try workspace.inview(["list", workspace.path("a")])
        #expect(run.errors.contains("cut off"))
        #expect(run.status == 1)
        #expect(try workspace.pictures(in: workspace.path("a")).prefix(3) == [1, 2, 3])
    }

    @Test func damageInOneGroupOfRowsSparesTheOthers() throws {
        var bytes = try Files.read(dataset("addresses.parquet"))
        bytes.replaceSubrange(4..<12, with: Array(repeating: 0xFF, count: 8))
        let file = try workspace.write("a.parquet", bytes)
        let run = try workspace.inview([
            "list", file, "--url-field", "URL", "--name-field", "TEXT", "--print", "index,name",
        ])
        #expect(run.errors.contains("rows 1 to 16: the Parquet file is damaged in column URL"))
        #expect(run.lines.suffix(24) == (17...40).map { "\($0)\trow \($0)." })
        #expect(run.status == 1)
    }

    @Test(arguments: ["zstd", "xz", "bzip2"]) func aPackedListIsReadFromAPipeToo(packer: String) throws {
        let packed = try workspace.run([packer, "-c"], input: Array("title,url\na,http://x.test/1.png\n".utf8)).bytes
        #expect(try workspace.inview(["list"], input: packed).output == "a\thttp://x.test/1.png\n")
        #expect(try workspace.inview(["list"], input: packed.dropLast(3)).errors.contains("cut off"))
    }

    @Test func anotherKindOfSpreadsheetIsNotTakenForItsThumbnail() throws {
        let file = try workspace.write("a.ods", Files.read(dataset("python.zip")))
        #expect(try workspace.inview(["list", file]).errors.contains("save it as xlsx or CSV"))
    }

    @Test(arguments: ["openpyxl.xlsx", "xlsxwriter.xlsx"]) func aWorkbooksLinksAreItsAddresses(name: String) throws {
        let lines = try workspace.inview(["list", dataset(name)]).lines
        #expect(lines == (1...3).map { "row \($0).\thttp://x.test/\($0).png" })
    }
}
