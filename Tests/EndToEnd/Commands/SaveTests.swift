import Demo
import Foundation
import Harness
import Imaging
import Platform
import Support
import Testing

@testable import Fixtures

struct SaveTests {
    let site: TestSite

    init() throws {
        site = try TestSite()
    }

    @Test func filesAreNamedAfterTheirRowsAndStayInTheFolder() throws {
        try site.workspace.write("out/mine.png", "mine".utf8)
        let names = ["a", "a", "../../up", "mine", "wrong.jpg", String(repeating: "é", count: 300)]
        let run = try site.save(names.enumerated().map { "\($1)\t\(site.url($0))" })
        #expect(
            site.savedFiles == [
                "a-2.png", "a.png", "mine-4.png", "mine.png", "up.png", "wrong.png",
                String(repeating: "é", count: 100) + ".png",
            ])
        #expect(run.status == 0 && run.lines.contains("\(site.url(1))\t\(site.workspace.path("out/a-2.png"))"))
        #expect(
            try Files.read(site.workspace.path("out/a-2.png")) == TestSite.picture(1)
                && site.workspace.read("out/mine.png") == "mine")
    }

    @Test func aSecondRunFetchesOnlyWhatIsMissing() throws {
        let lines = [site.url(1), site.url(404, "status"), site.url(2)]
        let first = try site.save(lines)
        #expect(first.status == 1 && first.errors.contains("HTTP 404") && site.savedFiles == ["1.png", "2.png"])
        unlink(site.workspace.path("out/2.png"))
        #expect(try site.save(lines, "--skip-failed").status == 0)
        #expect(try site.save(lines).status == 1)
        #expect(site.requested.dropFirst(3) == [2, 404])
    }

    @Test func aNameThatWentToAnotherPictureNoLongerCountsAsSaved() throws {
        _ = try site.save(["heron\t" + site.url(1)])
        unlink(site.workspace.path("out/heron.png"))
        _ = try site.save(["heron\t" + site.url(2)])
        #expect(
            try site.save(["heron\t" + site.url(1)]).lines == [
                site.url(1) + "\t" + site.workspace.path("out/heron-1.png")
            ])
    }

    @Test func aPictureCanBeFilteredShrunkAndConverted() throws {
        #expect(try site.save([site.url(5)], "--filter", "grayscale", "--size", "32", "--convert", "jpeg").status == 0)
        let picture = try Picture(decoding: Files.read(site.workspace.path("out/5.jpg")), toFit: nil)
        #expect(picture.info.size == PixelSize(32, 24) && picture.bitmap[9, 9].isNear(Pixel(92, 92, 92, 255)))
    }

    @Test(arguments: [SIGINT, SIGKILL]) func anInterruptedSaveShowsProgressAndLeavesNoPartialFile(signal: Int32) throws
    {
        let list = try site.list(2) { $0 == 2 ? "gate" : "ok" }
        let session = try site.browse("save", list, "--to", site.workspace.path("out"))
        try session.wait(for: "1 of 2", "row 2.")
        session.child.send(signal)
        #expect(try session.finish().status == 128 + signal && site.savedFiles == ["row 1..png"])
        site.gateIsShut.withLock { $0 = false }
        #expect(
            try site.workspace.inview(["save", list, "--to", site.workspace.path("out")]).errors.contains(
                "1 saved, 1 already there"))
    }

    @Test func aFullDiskLeavesNoPartialFile() throws {
        let list = try site.workspace.write("big.png", Landscape(1).bitmap().png())
        let run = try site.workspace.run([
            "prlimit", "--fsize=2000", Workspace.binary, "save", list, "--to", site.workspace.path("out"),
        ])
        #expect(run.status == 1 && run.errors.contains("cannot be written") && site.savedFiles.isEmpty)
    }

    @Test func aPictureOverTheLimitIsRefusedByItsLength() throws {
        let huge = try TestSite { _ in Reply(headers: ["Content-Length": "900000000"], fault: .stall(after: 0)) }
        #expect(try huge.save([huge.url(1)]).errors.contains("limit of 200 MB"))
    }
}
