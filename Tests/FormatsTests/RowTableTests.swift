import Catalog
import Formats
import Support
import Testing

/// A list in memory, used as any source of rows is.
struct RowTableTests {
    private static let csv = "title,url,note\nHeron,http://x.test/1.jpg\n\"Gull, grey\",http://x.test/2.jpg,7\r\n"

    private func source(_ document: String) -> any RowSource {
        ReadList(document.utf8).table
    }

    /// Each line after the sample that decides the format is a batch of its own.
    private func tableOfManyBatches() -> RowTable {
        let lines = (1000..<1400).map { "row\($0)\thttp://x.test/\($0).jpg\n" }
        return ReadList(lines.joined().utf8, chunk: lines[0].utf8.count).table
    }

    @Test func theShortCutToARowsTextsIsTakenOnlyWhereItGivesTheSameOnes() {
        let plain = ["http://x.test/a.png?b/c", "HTTPS://x.test"]
        let others = [
            "http://x.test/a/", "http://x.test/a%20b.png", "http://x.test/é.png", "a.png", "![b](http://x.test/a.png)",
            "http://x.test/a.zip#b.png",
        ]
        let table = source((plain + others).joined(separator: "\n"))
        var shown: [[String]] = []
        for index in 0..<table.count {
            table.showPlainTexts(at: index) { shown.append([$0.text, $1.text]) }
        }
        #expect(table.count == 8)
        #expect(shown == [[plain[0], "a.png"], [plain[1], "x.test"]])
    }

    @Test func onlyOtherFieldsGiveARowAChecksumAndLineEndsDoNotChangeIt() {
        #expect(source("title,url\nAnn,http://x.test/a.png\n").checksum(at: 0) == 0)
        for end in ["\n", "\r\n", ""] {
            #expect(source("title,url,n\nAnn,http://x.test/a.png,1" + end).checksum(at: 0) == 0xA3353F0)
        }
    }

    @Test func everyRowIsHereWhicheverBatchItIsIn() {
        let table = tableOfManyBatches()
        var names: [String] = []
        for index in 0..<table.count {
            if case .here(let row) = table.slot(at: index) { names.append(row.name) }
        }
        #expect(names == (1000..<1400).map { "row\($0)" })
    }

    @Test func aFetchGivesTheRowsOfItsRange() throws {
        let rows = try tableOfManyBatches().waitForRows(299..<301) {}
        #expect(rows.map(\.name) == ["row1299", "row1300"])
    }

    @Test func aTablesColumnsAreItsHeaderEvenIfTheFirstRowIsShort() {
        let columns = source(Self.csv).columns(inFirst: 200)
        #expect(columns.map(\.name) == ["title", "url", "note"])
        #expect(columns.map(\.kind) == [.text, .text, .number])
    }

    @Test func jsonColumnsHaveTheKindsOfTheirValues() {
        let document = """
            {"url":"http://x.test/1.jpg","size":{"w":null},"seen":true,"year":"1999","id":1}
            {"url":"http://x.test/2.jpg","size":{"w":-2.5},"seen":false,"year":"2001","id":"b","late":3}
            """
        let columns = source(document).columns(inFirst: 200)
        #expect(columns.map(\.name) == ["url", "size.w", "seen", "year", "id", "late"])
        #expect(columns.map(\.kind) == [.text, .number, .boolean, .number, .number, .number])
    }

    @Test func plainLinesAndAnEmptyTableHaveNoColumns() {
        #expect(source("http://x.test/1.jpg\n").columns(inFirst: 200) == [])
        #expect(RowTable().columns(inFirst: 200) == [])
    }

    @Test func fieldsAreTheValuesOfARecord() {
        #expect(source(Self.csv).fields(at: 1).map(\.value) == ["Gull, grey", "http://x.test/2.jpg", "7"])
        let json = source(#"[{"url":"http://x.test/1.jpg","tags":["a\u00e9"]}]"#)
        #expect(json.fields(at: 0).last == Field(name: "tags.1", value: "aé"))
    }

    @Test func aFeedsFieldsAreItsTextsInOrderOfName() {
        let feed = source("<rss><item><title>\"A\"</title><guid>a/b</guid><enclosure url='1.jpg'/></item></rss>")
        #expect(feed.fields(at: 0) == [Field(name: "guid", value: "a/b"), Field(name: "title", value: "\"A\"")])
    }

    @Test func aRecordIsTheLineAsItWasWritten() throws {
        let record = try #require(source(Self.csv).record(at: 1))
        #expect(String(utf8: record.header) == "title,url,note\n")
        #expect(String(utf8: record.line) == "\"Gull, grey\",http://x.test/2.jpg,7\r\n")
    }

    @Test func onlyAListOfLinesHasRecords() {
        #expect(source(#"{"url":"http://x.test/1.jpg"}"#).record(at: 0) != nil)
        #expect(source(#"[{"url":"http://x.test/1.jpg"}]"#).record(at: 0) == nil)
    }

    @Test func aSearchNumbersItsMatchesAcrossBatches() throws {
        let table = tableOfManyBatches()
        #expect(try Query("99.jpg").matches(in: table) {} == [99, 199, 299, 399])
        #expect(try Query("99.jpg").matches(in: table, from: 100) {} == [199, 299, 399])
    }

    @Test func aSearchStopsAtItsCheckpoint() {
        #expect(throws: CancellationError.self) {
            try Query("row").matches(in: source(Self.csv)) { throw CancellationError() }
        }
    }
}
