import Harness
import Testing

@testable import Fixtures

/// Lists that give a small and a large version of each picture. The large one of row N is picture 100 + N.
struct PreviewTests {
    let site: TestSite

    init() throws {
        site = try TestSite()
    }

    func browse(table lines: String...) throws -> TerminalSession {
        try site.browse(site.workspace.write("list.csv", lines: lines))
    }

    @Test func thePreviewShowsTheLargeVersionAndTheRecordsOtherFields() throws {
        let session = try browse(
            table: "title,thumbnail,image,camera",
            "row 1.,\(site.url(1)),\(site.url(101)),Box 1",
            "row 2.,\(site.url(2)),\(site.url(102)),Box 2")
        try session.waitForPictures(1...2)
        try session.waitForPreview(of: 101)
        try session.wait(for: "camera        Box 1", site.url(101), "64×48 PNG", "thumbnail: thumbnail")
        #expect(!site.requested.contains(102))
        try session.press("\rl")
        try session.wait("the next fills the screen") { $0.shows("2 of 2") && $0.shows(picture: 102, x: 20, y: 20) }
    }

    @Test func thePreviewShowsTheThumbnailUntilItHasMoreAndIsCancelledWhenItLeaves() throws {
        let session = try browse(
            table: "thumbnail,image",
            "\(site.url(1)),\(site.url(101, "stall"))",
            "\(site.url(2)),\(site.url(102, "stall"))")
        try session.waitForPreview(of: 1)
        try waitUntil("the large one is asked for") { site.open == [101] }
        try session.press("j")
        try waitUntil("it is hung up on") { site.hungUp == [101] }
        try waitUntil("the next large one is asked for") { site.open == [102] }
    }

    @Test func aRowWhoseSmallVersionIsDeadUsesThePictureItself() throws {
        let session = try browse(table: "title,thumbnail,image", "row 5.,\(site.url(404, "status")),\(site.url(5))")
        try session.waitForPictures(5...5)
        #expect(site.requested.first == 404, "the small version was tried")
    }
}
