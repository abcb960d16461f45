import BrowserModel
import Catalog
import Graphics
import Pipeline
import Platform
import Requests
import Support
import Terminal
import Testing

@testable import Browser
@testable import Fixtures

struct DrawingTests {
    let size = CellSize(columns: 120, rows: 40)
    var model = BrowserModel(options: BrowserModel.Options())

    init() {
        var list = ListProgress()
        list.rows = FakeRows(count: 3, hereCount: 1)
        list.hasEnded = true
        _ = model.update(.screenMeasured(size, Display(colors: .direct, isUnicode: true)))
        _ = model.update(.listChanged(list))
        _ = model.update(.caughtUp)
    }

    /// Without its symbols, which depend on the locale.
    mutating func screen(after events: BrowserEvent...) throws -> [String] {
        for event in events + [.caughtUp] { _ = model.update(event) }
        let pipeline = Pipeline(settings: PipelineSettings(), bytes: FakeBytes(), wakeUp: try WakeUp())
        var canvas = Canvas(size: size)
        BrowserView(model: model, pipeline: pipeline, save: nil, title: "list", extras: .init()).draw(on: &canvas)
        return (0..<size.rows).map { y in
            let line = canvas.cells[y * size.columns..<(y + 1) * size.columns]
            return StyledText(cells: line).string
        }
    }

    @Test mutating func aRowThatIsNotHereHasItsPlaceAndItsNumber() throws {
        let lines = try screen()
        #expect(lines[0].contains("3 of 3"))
        #expect(lines[4].contains(" row 2 "))
        #expect(lines[5].contains("waiting for the list"))
    }

    @Test mutating func itTakesItsNameWhenItComesAndSaysWhyIfItCannot() throws {
        let lines = try screen(
            after: .rowFetched(1, .success(FakeRows.row(1))), .rowFetched(2, .failure(Failure("cut off"))))
        #expect(lines[4].contains(" row 2. "))
        #expect(lines[5].contains("queued"))
        #expect(lines[8].contains("Failed to load: cut off"))
    }

    @Test mutating func itCanBeSelectedAndShownFullScreen() throws {
        let lines = try screen(after: .input(.key("j")), .input(.key(.enter)))
        #expect(lines[38].contains(" row 2 "))
        #expect(lines[38].contains("waiting for the list"))
    }

    @Test func aSampleCountsOnlyMarksOnRowsThatWereSeen() {
        let tally = Tally(loaded: RowSet([0, 1, 2]), failed: RowSet([3]))
        let sample = StatusLine.Sample(tally: tally, marks: RowSet([0, 3, 50, 60]))
        #expect(sample.summary == "4 seen · 25% failed · 50% marked")
    }
}

struct OpenerTests {
    func target(_ picture: PictureRef, hasLoaded: Bool) -> String? {
        let row = Row(name: "", entry: "", address: "", picture: picture, thumbnail: picture)
        return try? Opener.target(for: row, hasLoaded: hasLoaded)
    }

    @Test func aFileIsOpenedOnlyIfItsContentAndItsNameAreAPictures() {
        #expect(target(.file("/a/heron.png"), hasLoaded: true) == "/a/heron.png")
        #expect(target(.file("/a/heron.png"), hasLoaded: false) == nil)
        #expect(target(.file("/a/heron.desktop"), hasLoaded: true) == nil)
    }
}
