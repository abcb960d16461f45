import Harness
import Imaging
import Support
import Testing

@testable import Demo

struct DemoSiteTests {
    @Test func everyLandscapeHasANameOfItsOwn() {
        let names = (0..<Landscape.count).map { Landscape($0).name }
        #expect(names.prefix(2) == ["Lighthouse at sunset, Lofoten", "Balloon at noon, Copán"])
        #expect(Set(names).count == 3080)
    }

    @Test func aNumberAlwaysGivesTheSamePicture() {
        let size = PixelSize(32, 24)
        #expect(Landscape(2).bitmap(size: size) == Landscape(2).bitmap(size: size))
        #expect(Landscape(2).bitmap(size: size) != Landscape(3).bitmap(size: size))
    }

    @Test func aFewPhotosFailEachInItsOwnWay() {
        let site = DemoSite()
        #expect(site.reply(to: Visit("/4")).status == 404)
        #expect(String(utf8: site.reply(to: Visit("/30")).body) == "<!DOCTYPE html><title>Please sign in</title>")
        #expect(site.reply(to: Visit("/48")).status == 500)
        #expect(site.reply(to: Visit("/65")).status == 404)
    }

    @Test func withoutFailuresTheSamePathIsAPhoto() throws {
        let reply = DemoSite(withFailures: false).reply(to: Visit("/4"))
        let picture = try Picture(decoding: reply.body, toFit: nil)
        #expect(picture.info.format == .jpeg)
        #expect(picture.info.size == PixelSize(640, 480))
    }

    @Test(arguments: ["/0", "/3081", "/-1", "/", "", "/../secret"])
    func anyOtherPathIsNotFound(path: String) {
        #expect(DemoSite().reply(to: Visit(path)).status == 404)
    }

    @Test func aFolderIsServedInNaturalOrderWithItsNamesEscaped() throws {
        let workspace = try Workspace()
        for name in ["b10.png", "b2.png", "a<&.jpg", ".hidden.png", "notes.txt"] {
            try workspace.write(name, name.utf8)
        }
        let site = try DemoSite(folder: workspace.folder)
        let list = site.reply(to: Visit("/photos.plist"))
        let expected = """
            <?xml version="1.0"?>
            <plist version="1.0"><dict>
            <key>a&#60;&#38;.jpg</key><string>/1</string>
            <key>b2.png</key><string>/2</string>
            <key>b10.png</key><string>/3</string>
            </dict></plist>

            """
        #expect(String(utf8: list.body) == expected)
        #expect(list.skipsLink)
        #expect(String(utf8: site.reply(to: Visit("/3")).body) == "b10.png")
        withExtendedLifetime(workspace) {}
    }

    @Test func aFolderWithNoPicturesIsRefused() throws {
        let workspace = try Workspace()
        #expect(throws: Failure("no pictures in this folder")) { try DemoSite(folder: workspace.folder) }
    }

    @Test func aCameraFileSaysHowItIsTurned() throws {
        let file = CameraFile.adding(orientation: 6, to: try Bitmap(size: PixelSize(16, 8)).jpeg())
        #expect(try Picture(decoding: file, toFit: nil).info.size == PixelSize(8, 16))
    }
}
