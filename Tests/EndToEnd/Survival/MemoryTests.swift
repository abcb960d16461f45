import Demo
import Foundation
import Harness
import Imaging
import Platform
import Testing

@testable import Fixtures

/// Lists without an end, and pictures that do not fit.
struct MemoryTests {
    let site: TestSite

    init() throws {
        site = try TestSite()
    }

    func shell(_ script: String) throws -> TerminalSession {
        try TerminalSession(["sh", "-c", script, Workspace.binary], in: site.workspace, columns: 160)
    }

    @Test(arguments: ["--as=1000000000", "--data=1000000000"])
    func aPictureThatDoesNotFitFailsAlone(cap: String) throws {
        let huge = try site.workspace.write("huge.png", BlackPNG.file(of: PixelSize(15_800, 15_800)))
        let run = try site.workspace.run([
            "prlimit", cap, Workspace.binary, "save", huge, site.url(1), "--convert", "jpeg", "--to",
            site.workspace.path("out"),
        ])
        #expect(run.status == 1)
        #expect(run.errors.contains("huge.png): out of memory while trying to decode this PNG, which needs 999 MB"))
        #expect(site.savedFiles == ["1.jpg"])
    }

    @Test func picturesThatFitOnlyOneAtATimeAreAllSaved() throws {
        let large = try site.workspace.write("large.png", BlackPNG.file(of: PixelSize(7000, 7000)))
        let run = try site.workspace.run([
            "prlimit", "--data=400000000", Workspace.binary, "save", large, large, "--convert", "jpeg", "--to",
            site.workspace.path("out"), "--max-filters", "2",
        ])
        #expect(run.errors.contains("2 saved in"))
    }

    @Test func savingAnEndlessListTakesLittleMemoryAndCanBeInterrupted() throws {
        let pipe = try Descriptor.pipe()
        let yes = try Child(["yes", site.url(1)], streams: [.nothing, .descriptor(pipe.writing), .nothing])
        defer { yes.send(SIGKILL) }
        let session = try TerminalSession(
            ["prlimit", "--data=1000000000", Workspace.binary, "save", "--to", site.workspace.path("out")],
            in: site.workspace, input: pipe.reading)
        try waitUntil("many are saved") { site.savedFiles.count > 3000 || session.child.exitStatus != nil }
        #expect(try ProcessUsage(of: session.child).peakMemory < 150_000_000)
        session.child.send(SIGINT)
        #expect(try session.finish().status == 130)
    }

    @Test(arguments: [("-v 1000000", "512 MB", 0), ("-d 400000", "192 MB", 3000)])
    func theBrowserRefusesAnEndlessListAndKeepsItsRows(cap: String, limit: String, padding: Int) throws {
        let address = site.url(1) + "?" + String(repeating: "a", count: padding)
        let session = try shell("ulimit \(cap); yes '\(address)' | \"$0\"")
        try session.wait(for: "over the limit of \(limit) of memory")
        try session.press("G ")
        let ending = try session.quit()
        #expect(ending.status == 1)
        #expect(ending.output == address + "\n")
        #expect(session.isRestored)
    }

    @Test func listingMarksRefusesAnEndlessList() throws {
        let marks = try site.workspace.write("marks", lines: ["inview-marks 1"])
        let session = try shell("ulimit -d 400000; yes a.png | \"$0\" list --marks \(marks) --marked")
        #expect(try session.finish().status == 1)
        #expect(session.text.contains("over the limit of 192 MB of memory"))
    }
}
