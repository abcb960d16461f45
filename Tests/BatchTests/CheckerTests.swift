import Bytes
import Catalog
import Harness
import Pipeline
import Platform
import Support
import Testing

@testable import Batch
@testable import Fixtures

struct CheckerTests {
    @Test func reportsKeepTheListsOrderAndTheEarlierRowIsTheOriginal() throws {
        let bytes = FakeBytes()
        let checker = Checker(isWhole: true, settings: PipelineSettings(), bytes: bytes, wakeUp: try WakeUp())
        for index in 0..<3 { checker.add(FakeRows.row(index), at: index) }
        var reports: [Checker.Report] = []
        func answer(_ index: RowIndex) throws {
            let picture = FakeRows.row(index).picture
            let endedBefore = checker.endedCount
            try waitUntil("row \(index) has ended") {
                bytes.answer(picture, with: .success(Payload(whole: TestSite.picture(1))))
                reports += checker.takeReports()
                return checker.endedCount > endedBefore
            }
        }
        try answer(2)
        try answer(1)
        #expect(reports.isEmpty)
        try answer(0)
        #expect(reports.map(\.index) == [0, 1, 2])
        #expect(reports.map(\.duplicateOf) == [nil, 0, 0])
    }

    @Test func whatIsCommonOutlastsAnyNumberOfRareThings() {
        var things = CommonThings<Int, Int>(capacity: 100)
        for number in 1...50_000 { things.count(number.isMultiple(of: 20) ? 0 : number, example: number) }
        #expect(things[0]?.count == 2500)
        #expect(things.commonestFirst.count <= 100)
    }
}
