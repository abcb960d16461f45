import Bytes
import Catalog
import Foundation
import Harness
import Pipeline
import Platform
import Requests
import Support
import Testing

@testable import Fixtures
@testable import Saving

final class SaverTests {
    let workspace: Workspace
    let bytes = FakeBytes()
    let wakeUp: WakeUp
    var reports: [Saver.Report] = []

    init() throws {
        workspace = try Workspace()
        wakeUp = try WakeUp()
    }

    var folder: String { workspace.path("out") }

    func makeSaver(skipsFailed: Bool = false) throws -> Saver {
        var options = Saver.Options()
        options.skipsFailed = skipsFailed
        return try Saver(folder: folder, options: options, settings: PipelineSettings(), bytes: bytes, wakeUp: wakeUp)
    }

    func row(_ name: String, _ address: String) -> Row {
        Row(name: name, entry: address, address: address, picture: .web(address), thumbnail: .web(address))
    }

    /// Keeps the saver going until it asks for the picture.
    func waitForRequest(of picture: PictureRef, by saver: Saver) throws {
        try waitUntil("it is asked for") {
            reports += saver.takeReports()
            return bytes.isOpen(picture)
        }
    }

    func answer(_ picture: PictureRef, with file: [UInt8], to saver: Saver) throws {
        try waitForRequest(of: picture, by: saver)
        bytes.answer(picture, with: .success(Payload(whole: file)))
    }

    /// In the order of their rows.
    func endings(of saver: Saver) throws -> [Saver.Ending] {
        defer { reports = [] }
        try waitUntil("the saver is idle") {
            reports += saver.takeReports()
            return saver.isIdle
        }
        saver.finishWriting()
        return reports.sorted { $0.index < $1.index }.map(\.ending)
    }

    @Test func aRepeatedNameGetsItsRowNumberWhicheverEndsFirst() throws {
        let saver = try makeSaver()
        saver.add(row("heron", "a"), at: 0)
        saver.add(row("Heron.jpg", "b"), at: 6)
        try answer(.web("b"), with: TestSite.picture(2), to: saver)
        try answer(.web("a"), with: TestSite.picture(1), to: saver)
        #expect(try endings(of: saver) == [.saved(path: folder + "/heron.png"), .saved(path: folder + "/Heron-7.png")])
        #expect(try Files.read(folder + "/Heron-7.png") == TestSite.picture(2))
    }

    @Test func aRowNamedLikeAnEarlierRepeatYieldsToItWhicheverEndsFirst() throws {
        let saver = try makeSaver()
        for (index, name) in ["a", "a", "a-2"].enumerated() { saver.add(row(name, "\(index)"), at: index) }
        try answer(.web("2"), with: TestSite.picture(2), to: saver)
        try waitUntil("the last row is saved") { !saver.takeReports().isEmpty }
        try answer(.web("1"), with: TestSite.picture(1), to: saver)
        try answer(.web("0"), with: TestSite.picture(0), to: saver)
        #expect(try endings(of: saver) == [.saved(path: folder + "/a.png"), .saved(path: folder + "/a-2.png")])
        #expect(try Files.read(folder + "/a-2-3.png") == TestSite.picture(2))
    }

    @Test(arguments: [10, 100_000]) func rowsThatWaitForTheirTurnTakeBoundedMemory(addressLength: Int) throws {
        let saver = try makeSaver()
        let waiting = row("heron", String(repeating: "a", count: addressLength))
        var count = 0
        while saver.hasRoom, count < 100_000 {
            saver.add(waiting, at: count)
            count += 1
            if !saver.hasRoom { _ = saver.takeReports() }
        }
        #expect(count < 70_000)
        #expect(count * addressLength < 32_000_000)
        #expect(count > 50_000 || count * addressLength > 10_000_000)
        saver.cancel()
    }

    @Test(arguments: [("../../etc/passwd", "etc_passwd"), ("-rf", "rf"), (" . ", "picture"), ("a\\b.png", "a_b")])
    func aNameIsNeverAPathHiddenOrAnOption(name: String, stem: String) {
        #expect(SaveTarget.stem(of: row(name, "a")) == stem)
    }

    @Test func aFolderThatTheFirstReleaseSavedStillCounts() throws {
        try workspace.write("out/heron.png", TestSite.picture(1))
        try workspace.write(
            "out/.inview-manifest",
            lines: [
                "inview-manifest 1", "saved\tdca194726d266405960dc6698672d596\ta\theron.png",
                "failed\tc3a9713c0ad742819f23587f3a7ca3fd\tb\tHTTP 404",
            ])
        let saver = try makeSaver(skipsFailed: true)
        saver.add(row("heron", "a"), at: 0)
        saver.add(row("egret", "b"), at: 1)
        #expect(saver.takeReports().map(\.ending) == [.alreadyThere(path: folder + "/heron.png"), .skipped])
    }

    @Test(arguments: ["inview-manifest 2\n", "my notes"]) func anotherManifestIsRefusedAndLeftAlone(text: String) throws
    {
        try workspace.write("out/.inview-manifest", text.utf8)
        #expect(failure { try makeSaver() }.contains("from a newer inview"))
        #expect(workspace.read("out/.inview-manifest") == text)
    }

    @Test func whatIsNoPictureFailsAndIsNoted() throws {
        let saver = try makeSaver()
        saver.add(row("egret", "b"), at: 0)
        try answer(.web("b"), with: [], to: saver)
        #expect(try endings(of: saver) == [.failed("empty, not a picture")])
        #expect(
            workspace.read("out/.inview-manifest")
                == "inview-manifest 1\nfailed\tc3a9713c0ad742819f23587f3a7ca3fd\tb\tempty, not a picture\n")
        #expect(bytes.forgotten == [.web("b")])
    }

    @Test func manyRowsThatEndTogetherEachReportTheirOwnEnding() throws {
        let saver = try makeSaver()
        for index in 0..<200 { saver.add(row("\(index)", "\(index)"), at: index) }
        for index in 0..<200 {
            try waitForRequest(of: .web("\(index)"), by: saver)
            bytes.answer(.web("\(index)"), with: .failure(Failure("reason \(index)")))
        }
        #expect(try endings(of: saver) == (0..<200).map { .failed("reason \($0)") })
    }

    @Test func aCancelHangsUpAndLeavesNoTrace() throws {
        let saver = try makeSaver()
        saver.add(row("heron", "a"), at: 0)
        try waitForRequest(of: .web("a"), by: saver)
        saver.cancel()
        #expect(try endings(of: saver) == [])
        #expect(bytes.cancelled == [.web("a")])
        #expect(workspace.read("out/.inview-manifest") == "inview-manifest 1\n")
    }

    @Test func twentyFilesInARowThatCannotBeWrittenStopTheSave() throws {
        let saver = try makeSaver()
        try FileManager.default.removeItem(atPath: folder)
        for index in 0..<20 {
            #expect(saver.obstacle == nil)
            saver.add(row("heron", "a"), at: index)
            try answer(.web("a"), with: TestSite.picture(1), to: saver)
            #expect(try endings(of: saver) == [.failed("cannot be written: no such file or directory")])
        }
        #expect(saver.obstacle?.description == "stopped, since nothing can be written")
    }

    @Test func aJobWaitsForRowsThatAreNotHereAndKeepsTheirOrder() throws {
        let rows = FakeRows(count: 9, hereCount: 0)
        let job = SaveJob(saver: try makeSaver(), rows: [2, 5, 8], of: rows, wakeUp: wakeUp)
        job.update()
        #expect(rows.beingFetched == [2, 5, 8])
        rows.deliver(8)
        job.update()
        #expect(job.activity.lanes.isEmpty)
        rows.deliver(2)
        rows.end(5, with: .failure(Failure("cut off")))
        job.update()
        try waitUntil("the job is over") {
            bytes.answer(FakeRows.row(2).picture, with: .success(Payload(whole: TestSite.picture(3))))
            bytes.answer(FakeRows.row(8).picture, with: .success(Payload(whole: TestSite.picture(9))))
            job.update()
            return job.status.isOver
        }
        #expect(bytes.requested == [FakeRows.row(2).picture, FakeRows.row(8).picture])
        #expect(job.status.savedCount == 2)
        #expect(job.status.firstFailure == SaveStatus.RowFailure(row: 5, reason: "cut off"))
    }
}
