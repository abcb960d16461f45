import Demo
import Foundation
import Harness
import Imaging
import Platform
import Testing

@testable import Fixtures

struct SaveTests {
    let site: TestSite

    init() throws {
        site = try TestSite()
    }

    /// The line that `save` prints for a picture.
    func report(ofPicture number: Int, savedAs name: String) -> String {
        site.url(number) + "\t" + site.workspace.path("out/" + name)
    }

    @Test func filesAreNamedAfterTheirRowsAndStayInTheFolder() throws {
        try site.workspace.write("out/mine.png", "mine".utf8)
        let names = ["a", "a", "../../up", "mine", "wrong.jpg", String(repeating: "é", count: 300)]
        let run = try site.save(names.enumerated().map { number, name in "\(name)\t\(site.url(number))" })
        let shortened = String(repeating: "é", count: 100) + ".png"
        #expect(site.savedFiles == ["a-2.png", "a.png", "mine-4.png", "mine.png", "up.png", "wrong.png", shortened])
        #expect(run.status == 0)
        #expect(run.lines.contains(report(ofPicture: 1, savedAs: "a-2.png")))
        #expect(try Files.read(site.workspace.path("out/a-2.png")) == TestSite.picture(1))
        #expect(site.workspace.read("out/mine.png") == "mine")
    }

    @Test func aSecondRunFetchesOnlyWhatIsMissing() throws {
        let lines = [site.url(1), site.url(404, "status"), site.url(2)]
        let first = try site.save(lines)
        #expect(first.status == 1)
        #expect(first.errors.contains("HTTP 404"))
        #expect(site.savedFiles == ["1.png", "2.png"])

        try FileManager.default.removeItem(atPath: site.workspace.path("out/2.png"))
        #expect(try site.save(lines, "--skip-failed").status == 0)
        #expect(try site.save(lines).status == 1)
        #expect(site.requested.dropFirst(lines.count) == [2, 404])
    }

    @Test func aNameThatWentToAnotherPictureNoLongerCountsAsSaved() throws {
        #expect(try site.save(["heron\t" + site.url(1)]).lines == [report(ofPicture: 1, savedAs: "heron.png")])
        try FileManager.default.removeItem(atPath: site.workspace.path("out/heron.png"))
        #expect(try site.save(["heron\t" + site.url(2)]).lines == [report(ofPicture: 2, savedAs: "heron.png")])
        #expect(try site.save(["heron\t" + site.url(1)]).lines == [report(ofPicture: 1, savedAs: "heron-1.png")])
    }

    @Test func aPictureCanBeFilteredShrunkAndConverted() throws {
        let run = try site.save([site.url(5)], "--filter", "grayscale", "--size", "32", "--convert", "jpeg")
        #expect(run.status == 0)
        let picture = try Picture(decoding: Files.read(site.workspace.path("out/5.jpg")), toFit: nil)
        #expect(picture.info.size == PixelSize(32, 24))
        #expect(picture.bitmap[9, 9].isNear(Pixel(92, 92, 92, 255)))
    }

    @Test(arguments: [SIGINT, SIGKILL])
    func anInterruptedSaveShowsProgressAndLeavesNoPartialFile(signal: Int32) throws {
        let list = try site.list(2) { $0 == 2 ? "gate" : "ok" }
        let folder = site.workspace.path("out")
        let session = try site.browse("save", list, "--to", folder)
        try session.wait(for: "1 of 2", "row 2.")
        session.child.send(signal)
        #expect(try session.finish().status == 128 + signal)
        #expect(site.savedFiles == ["row 1..png"])

        site.gateIsShut.withLock { $0 = false }
        let second = try site.workspace.inview(["save", list, "--to", folder])
        #expect(second.errors.contains("1 saved, 1 already there"))
    }

    @Test func aSaveWhoseOutputNobodyReadsCanBeInterrupted() throws {
        let pipe = try Descriptor.pipe()
        let list = try site.list(3000)
        let child = try Child(
            [Workspace.binary, "save", list, "--to", site.workspace.path("out")],
            environment: site.workspace.environment, streams: [.nothing, .descriptor(pipe.writing), .nothing])
        defer { child.send(SIGKILL) }
        try waitUntil("the pipe is full") { !Poll.canWrite(to: pipe.writing) }
        child.send(SIGINT)
        try waitUntil("it ends") { child.exitStatus != nil }
        #expect(child.wait() == 130)
        withExtendedLifetime(pipe) {}
    }

    @Test func aFullDiskLeavesNoPartialFile() throws {
        let room = 2000
        let bytes = try Landscape(1).bitmap(size: PixelSize(160, 120)).png()
        try #require(bytes.count > room)
        let picture = try site.workspace.write("big.png", bytes)
        let run = try site.workspace.run([
            "prlimit", "--fsize=\(room)", Workspace.binary, "save", picture, "--to", site.workspace.path("out"),
        ])
        #expect(run.status == 1)
        #expect(run.errors.contains("cannot be written"))
        #expect(site.savedFiles.isEmpty)
    }

    @Test func aPictureOverTheLimitIsRefusedByItsLength() throws {
        let huge = try TestSite { _ in Reply(headers: ["Content-Length": "900000000"], fault: .stall(after: 0)) }
        #expect(try huge.save([huge.url(1)]).errors.contains("limit of 200 MB"))
    }
}
