import Demo
import Harness
import Imaging
import Testing

@testable import Fixtures

struct GraphicsTests {
    static let terminals: [Personality] = [.oldKitty, .newKitty, .sixel, .wezTerm]
    static let linesInRow = 3

    let site: TestSite

    init() throws {
        site = try TestSite()
    }

    @Test(arguments: terminals)
    func pixelsFollowTheirRowsAndNothingIsLeftBehind(terminal: Personality) throws {
        let session = try site.browse(site.list(30) { $0 > 24 ? "status" : "ok" }, as: terminal)
        func waitForPixels(_ rows: ClosedRange<Int>) throws {
            try session.wait("rows \(rows) have pixels, and no others") { screen in
                screen.showsOwnPictures(rows) && screen.thumbnailLines == rows.count * Self.linesInRow
            }
        }
        try waitForPixels(1...12)
        try session.press(String(repeating: "j", count: 12))
        try waitForPixels(2...13)
        try session.waitForPreview(of: 13)

        try session.press("?")
        try session.wait("help covers the preview") { screen in
            screen.shows(", because the terminal") && screen.coveredCells(columns: 22..<98).isEmpty
        }
        try session.press("?")
        try session.waitForPreview(of: 13)

        try session.press("G")
        try waitForPixels(19...24)
        try session.wait("a failed row has no preview") { $0.coveredCells(columns: 12..<120).isEmpty }
        session.resize(columns: 100, rows: 32)
        try waitForPixels(22...24)

        #expect(try session.quit().status == 0)
        #expect(session.isRestored)
        #expect(session.look { $0.coveredCells() }.isEmpty)
        #expect(session.look { $0.pictureCounts.held } == 0)
    }

    @Test(arguments: terminals)
    func whatTheTerminalShowsIsNotSentAgain(terminal: Personality) throws {
        let session = try site.browse(site.list(12), columns: 100, as: terminal)
        try session.wait("all are shown, and no line is only half drawn") { screen in
            let cellsByLine = Dictionary(grouping: screen.coveredCells(), by: \.y)
            let widths = Set(cellsByLine.values.map(\.count))
            return cellsByLine.count == 12 * Self.linesInRow && widths.count == 1
        }
        let coveredBefore = session.look { $0.coveredCells().count }
        try session.press("jj ")
        try session.wait(for: "1 marked")
        #expect(session.look { $0.pictureCounts.received } == 12)
        #expect(session.look { $0.coveredCells().count } == coveredBefore)
    }

    @Test func quittingWithAPictureHalfSentLeavesTheShellsTextAlone() throws {
        // Grain makes each picture more than the terminal's buffer holds.
        let photos = try TestSite { visit in
            let bitmap = Landscape(TestSite.number(of: visit)).bitmap(size: PixelSize(200, 150), grain: 40)
            return Reply(body: (try? bitmap.png()) ?? [])
        }
        let script = #"yes 0123456789abcdef | head -30; "$0" "$1" --marks "$HOME/marks""#
        let session = try TerminalSession(
            ["bash", "-c", script, Workspace.binary, photos.list(40)], in: photos.workspace, printsToScreen: true,
            personality: .sixel)
        try session.wait("the preview is there") { $0.filteredRows.count == 12 && $0.pixel(x: 90, y: 12) != nil }
        session.setReading(false)
        session.resize(columns: 120, rows: 41)
        try session.press("G")
        try waitUntil("it has moved on") { photos.requested.contains(40) }
        try session.press("kq")
        try waitUntil("it has read the keys") { photos.workspace.read("marks").contains("@\t39\t") }
        session.setReading(true)
        try session.finish()
        #expect(session.look { $0.count(of: "0123456789abcdef") } == 30)
    }

    @Test(arguments: ["kitty", "sixel", "iterm2"])
    func aPictureKeepsItsShapeAndItsCornersAtTheRealCellSize(graphics: String) throws {
        let file = try site.workspace.write("wide.png", FourCorners.original.png())
        let session = try site.browse(file, "--graphics", graphics, as: Personality(cell: PixelSize(10, 10)))
        try session.wait("the preview is twice as wide as high, with its corners", until: previewHasFourCorners)
    }

    /// For a terminal with square cells.
    func previewHasFourCorners(on screen: Emulator) -> Bool {
        let cells = screen.coveredCells(columns: 60..<120)
        guard let topLeft = cells.first, let bottomRight = cells.last else { return false }
        let width = bottomRight.x - topLeft.x
        let height = bottomRight.y - topLeft.y
        guard height > 22, abs(width - 2 * height) <= 3 else { return false }

        // The outermost cells may be only partly covered.
        let left = topLeft.x + 2
        let right = bottomRight.x - 2
        let top = topLeft.y + 2
        let bottom = bottomRight.y - 2
        let shown = [
            screen.pixel(x: left, y: top), screen.pixel(x: right, y: top),
            screen.pixel(x: left, y: bottom), screen.pixel(x: right, y: bottom),
        ]
        return zip(shown, FourCorners.corners).allSatisfy { pixel, corner in
            guard let pixel else { return false }
            return pixel.isNear(corner, within: 14)
        }
    }
}
