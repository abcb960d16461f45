import Demo
import Harness
import Imaging
import Support
import Testing

@testable import Fixtures

/// Downloads that stop halfway. The top of picture N has arrived, and its bottom has not.
struct PartialPictureTests {
    static let terminals: [Personality] = [.plain, .oldKitty, .newKitty, .sixel, .wezTerm]

    let site: TestSite

    init() throws {
        site = try TestSite { visit in
            let file = Self.grainyPicture(TestSite.number(of: visit))
            if visit.path.hasPrefix("/short") { return Reply(body: Array(file.prefix(file.count / 2))) }
            return Reply(body: file, fault: .stall(after: file.count / 2))
        }
    }

    /// Its grain makes every row take about as many bytes.
    static func grainyPicture(_ number: Int) -> [UInt8] {
        var random = SeededRandom(seed: 1)
        let bitmap = Bitmap(size: PixelSize(128, 96)) { _, _ in
            TestSite.pixel(number) &+ Pixel(0, UInt8(random.below(3)), 0, 0)
        }
        return (try? bitmap.png()) ?? []
    }

    @Test(arguments: terminals) func thumbnailsAndThePreviewFillInWhileTheirRowsStayNew(terminal: Personality) throws {
        let session = try site.browse(site.workspace.write("list", lines: [site.line(5), site.line(30)]), as: terminal)
        try session.wait("the tops of the pictures show") { screen in
            screen.shows(picture: 5, x: Emulator.thumbnailColumn, y: 1)
                && screen.shows(picture: 30, x: Emulator.thumbnailColumn, y: 4)
                && screen.shows(picture: 5, x: 90, y: 6) && !screen.shows(picture: 5, x: 90, y: 20)
        }
        try session.wait(for: "○ row 5.", "○ row 30.")
        try session.press("j\r")
        try session.wait("the next fills the screen") { $0.shows("2 of 2") && $0.shows(picture: 30, x: 30, y: 6) }
    }

    @Test(arguments: terminals) func aTileKeepsItsProgressBesideItsName(terminal: Personality) throws {
        let session = try site.browse(site.workspace.write("list", lines: [site.line(5)]), "--grid", as: terminal)
        try session.wait("the top of the picture shows") { $0.shows(picture: 5, x: 5, y: 1) }
        try session.wait("so does the progress") { $0.lines.contains { $0.contains(/○ row 5\. +!?(49|50)%/) } }
    }

    @Test func aFileThatIsItselfCutShortStillFails() throws {
        let session = try site.browse(site.workspace.write("list", lines: [site.line(5, "short")]))
        try session.wait(for: "✗ row 5.", "the PNG is cut off")
    }
}
