import Catalog
import Formats
import Harness
import Support
import Testing

@testable import Fixtures

/// Where and sort, as `list` puts them to a file.
struct QuestionTests {
    struct Answer {
        /// From 1.
        var rows: [Int] = []
        var remarks: [String] = []
    }

    static let csv = """
        url,title,score,index,seen,Max Size,group
        a.jpg,Heron 10,0.5,7,TRUE,3,x
        b.jpg,heron 9,NA,8,FALSE,20,x
        c.jpg,"Egret, grey",oops,9,,100,y
        d.jpg,,-2,10,true,3,y

        """

    let workspace: Workspace

    init() throws {
        workspace = try Workspace()
    }

    func ask(_ document: String = csv, _ condition: String, sort: String = "", shard: Shard = .whole) throws -> Answer {
        try ask(at: workspace.write("list", document.utf8), condition, sort: sort, shard: shard)
    }

    func ask(at path: String, _ condition: String, sort: String = "", shard: Shard = .whole) throws -> Answer {
        var selection = Selection()
        selection.question = Question(condition: condition, sort: SortKey(sort))
        selection.shard = shard
        var reader = ListReader()
        reader.options.asksAboutFields = true
        var answer = Answer()
        try reader.select(selection, from: [.path(path)]) { event in
            switch event {
            case .rows(let chosen): answer.rows += chosen.ownIndices.map { chosen.rows.firstIndex + $0 + 1 }
            case .notice(let text, nil): answer.remarks.append(text)
            case .fault(let failure): throw failure
            case .notice, .pause: break
            }
        }
        return answer
    }

    @Test(
        arguments: [
            ("score < 1", [1, 4]), ("score = 0", []), ("iif(seen and score < 1, index > 1, 0)", [4]),
            ("score is null", [2, 3]), ("SCORE = '0.5'", [1]),
            ("seen", [1, 4]), ("not seen", [2]), ("seen = 'True'", [1, 4]), ("seen is not 'FALSE'", [1, 3, 4]),
            ("title like 'heron%'", [1, 2]), ("title = 'Egret, grey'", [3]), ("title is null", [4]),
            ("\"Max Size\" > 9", [2, 3]), ("[max size] between 4 and 20", [2]), ("group = 'y'", [3, 4]),
            ("index = 2", [2]), ("field:index = 9", [3]), ("name = 'heron 9'", [2]), ("url like '%/c.jpg'", [3]),
            ("field:url = 'c.jpg'", [3]), ("record like '%,100,y'", [3]), ("cast(score as integer) = -2", [4]),
            ("1 -- it's all", [1, 2, 3, 4]), ("title = 'score'", []),
            ("index % 2 = 0 or length(title) > 9", [2, 3, 4]),
        ] as [(String, [Int])])
    func aConditionPicksItsRows(condition: String, rows: [Int]) throws {
        #expect(try ask(Self.csv, condition).rows == rows)
    }

    @Test(
        arguments: [
            ("score", [4, 1, 2, 3]), ("score:desc", [1, 4, 2, 3]), ("title", [3, 2, 1, 4]),
            ("title desc", [1, 2, 3, 4]),
            ("Max Size:desc", [3, 2, 1, 4]), ("index:desc", [4, 3, 2, 1]), ("seen", [2, 1, 4, 3]),
        ] as [(String, [Int])])
    func aSortKeepsTiesInOrderAndPutsNullsLast(sort: String, rows: [Int]) throws {
        #expect(try ask(Self.csv, "", sort: sort).rows == rows)
    }

    @Test(
        arguments: [
            ("code < 64", [2, 3]), ("code = 48", [3]), ("code like '0%'", [3]), ("code = '048'", [3]),
            ("state > 3 or state = 'pending'", [1, 2, 3]), ("state between 1 and 20", [3]), ("not ok", [2]),
            ("ok and 1e-3 < share", [1, 3]), ("ok = 'yes'", [1, 3]), ("share < '0,3'", [1]),
            ("share in ('1,125')", [3]),
            ("share < 2", [1, 2, 3]), ("flag not in ('true')", [2]), ("'FALSE' = flag", [2]),
            ("x != X /* ' */", [1, 2]),
            ("case ok when 'no' then code else 0 end = '32'", [2]),
        ] as [(String, [Int])])
    func aFieldIsReadAsWhatItIsComparedWith(condition: String, rows: [Int]) throws {
        let document = """
            url;code;state;ok;share;flag;x;X
            a.jpg;1024;pending;yes;0,25;True;1;2
            b.jpg;32;pending;no;0,5;False;1;3
            c.jpg;048;10;yes;1,125;True;1;1

            """
        #expect(try ask(document, condition).rows == rows)
    }

    @Test func aNumberReadAsThousandsIsRemarkedOnWhereverItStandsAndOneInJSONNeverIs() throws {
        let table = "url;n\n" + String(repeating: "a.jpg;1\n", count: 300) + "b.jpg;1.250\n"
        #expect(
            try ask(table, "n > 9").remarks == ["n: \"1.250\" in row 301 is read as thousands, and not as decimals"])
        #expect(try ask(#"[{"url":"a.jpg","price":"1,5","score":1.125}]"#, "score < 2").rows == [1])
    }

    @Test func aValueThatDoesNotFitIsRemarkedOnOnce() throws {
        let answer = try ask(Self.csv, "score < 1 and score > -9", sort: "score")
        #expect(answer.remarks == ["score: \"oops\" in row 3 is not a number, and counts as null"])
    }

    @Test(arguments: [
        "scor < 1", "0 < score < 1", "not (0 < score < 1)", "title = \"Heron\"", "score <", "1) limit (1", "1 limit 1",
        "1; select 1",
        "count(*) > 0",
        "score > (select 1)", "1 union select 1", "load_extension('x')", "title = 'open",
        "exists (with recursive n(x) as (select 1 union all select x from n) select 1 from n where x = 2)",
    ])
    func aBadConditionNamesTheFields(condition: String) {
        let mistake = #expect(throws: BadQuestion.self) { try ask(Self.csv, condition) }
        #expect(mistake?.description.contains("the fields are field:url, title, score, field:index, seen") == true)
    }

    @Test func aConditionThatFailsOnARowSaysWhich() {
        #expect(failure { try ask(Self.csv, "index = 3 and json(title)") } == "where: malformed JSON, in row 3")
    }

    @Test(arguments: [
        "url;n\na.jpg;1.200\nb.jpg;9\nc.jpg;10,5\n",
        "url\tn\r\na.jpg\t1,200\r\nb.jpg\t9\r\nc.jpg\t10.5\r\n",
        #"[{"url":"a.jpg","m":{"n":1200}},{"url":"b.jpg","m":{"n":9}},{"url":"c.jpg","m":{"n":1.05e1}}]"#,
        #"{"url":"a.jpg","n":"1200"}\#n{"url":"b.jpg","n":"9"}\#n{"url":"c.jpg","n":"10.5"}\#n"#,
        #"{"columns":["url","n"],"data":[["a.jpg",1200],["b.jpg",9],["c.jpg",10.5]]}"#,
        #"{"url":["a.jpg","b.jpg","c.jpg"],"n":[1200,9,10.5]}"#,
        "<l><r><url>a.jpg</url><n>1200</n></r><r><url>b.jpg</url><n>9</n></r><r><url>c.jpg</url><n>10.5</n></r></l>",
        "url,n\nhttp://x.test/a.jpg?size=300,200,1200\nhttp://x.test/b.jpg,9\nhttp://x.test/c.jpg,10.5\n",
    ])
    func everyFormatGivesTheSameAnswer(document: String) throws {
        #expect(try ask(document, "n > 10 and n <> 200", sort: "n").rows == [3, 1])
    }

    @Test func jsonTellsNullFromEmptyAndJoinsArrays() throws {
        let document =
            #"[{"url":"a.jpg","t":"","tags":["x","y"]},{"url":"b.jpg","t":null,"tags":["y"]},{"url":"c.jpg","t":"z"}]"#
        #expect(try ask(document, "t = ''").rows == [1])
        #expect(try ask(document, "t = '' and tags like 'x%'").rows == [1])
        #expect(try ask(document, "t is null").rows == [2])
        #expect(try ask(document, "tags = 'x, y' or tags.1 = 'y'").rows == [1, 2])
    }

    @Test func anArrayIsItsElementsThatHaveValuesInJSONAndParquetAlike() throws {
        let lines = [
            #"{"url":"0.png","tags":[null,"cat"],"grid":[null,[null,3],[4]]}"#,
            #"{"url":"1.png","tags":["cat",null,"dog",null],"grid":[[1]]}"#,
            #"{"url":"2.png","tags":[null,""],"grid":[[null]]}"#,
            #"{"url":"3.png","tags":[],"grid":[[]]}"#,
            #"{"url":"4.png","tags":null,"grid":null}"#,
        ]
        for path in [try workspace.write("gaps.jsonl", lines: lines), dataset("gaps.parquet")] {
            #expect(try ask(at: path, "tags = 'cat' and grid = '3, 4'").rows == [1])
            #expect(try ask(at: path, "tags = 'cat, dog'").rows == [2])
            #expect(try ask(at: path, "tags is null and grid is null").rows == [3, 4, 5])
            #expect(try ask(at: path, "tags.1 is null and tags.2 = 'cat'").rows == [1])
        }
    }

    @Test func aListOfPicturesStandsForTheFirstThatIsThere() throws {
        #expect(try ask(at: dataset("gaps.parquet"), "masks is null").rows == [3, 4, 5])
        #expect(try ask(at: dataset("gaps.parquet"), "masks like '%#masks.2:1'").rows == [1])
    }

    @Test func aPictureInAColumnOfAnyNameHasAnAddress() throws {
        #expect(try ask(at: dataset("gaps.parquet"), "output like '%.parquet#output:' || index").rows == [1, 4])
        #expect(try ask(at: dataset("gaps.parquet"), "output = 'words'").rows == [3])
    }

    @Test func longIDsKeepEveryDigit() throws {
        let document = "url,id\na.jpg,9007199254740993\nb.jpg,9007199254740992\n"
        #expect(try ask(document, "id = 9007199254740993").rows == [1])
        #expect(try ask(document, "", sort: "id").rows == [2, 1])
    }

    @Test func aFieldThatTurnsUpLateIsFoundAndTyped() throws {
        var lines = (1...30_000).map { #"{"url":"http://x.test/\#($0).jpg"}"# }
        lines += ["3", "\"oops\"", "5"].map { #"{"url":"http://x.test/z.jpg","late":\#($0)}"# }
        let answer = try ask(lines.joined(separator: "\n"), "late > 4")
        #expect(answer.rows == [30_003])
        #expect(answer.remarks.count == 1)
    }

    @Test func shardsShareTheMatchesEvenlyAcrossBatches() throws {
        let document = "url,n\n" + (1...60_000).map { "http://x.test/\($0).jpg,\($0 % 7)\n" }.joined()
        let parts = try (1...3).map { try ask(document, "n = 1", shard: Shard(number: $0, count: 3)).rows }
        #expect(parts.map(\.count) == [2858, 2857, 2857])
        #expect(parts.joined().sorted() == Array(stride(from: 1, through: 60_000, by: 7)))
    }

    @Test func parquetHasItsOwnKindsAndItsClassesNames() throws {
        #expect(
            try ask(at: dataset("addresses.parquet"), "score > 14 and score < 19", sort: "score:desc").rows == [
                18, 17, 16, 15,
            ])
        #expect(try ask(at: dataset("pictures-datasets.parquet"), "label = 'dog' and index < 9").rows == [1, 4, 7])
        #expect(try ask(at: dataset("img2dataset.parquet"), "jpg is null").rows == [2])
    }

    @Test func captionsAndMetadataBesidePicturesCanBeAskedAbout() throws {
        try workspace.writePictures(3)
        try workspace.write(
            "pictures/metadata.csv", lines: ["file_name,score", "001.png,5", "002.png,40", "003.png,9"])
        let answer = try ask(at: workspace.path("pictures"), "score > 6 and caption like 'row%'", sort: "score")
        #expect(answer.rows == [3, 2])
    }

    @Test func aLabelThatNoRowHasIsRemarkedOn() throws {
        var marks = MarkSet()
        marks.insert(0, label: "reject")
        let table = ReadList(Self.csv.utf8).table
        let inquiry = try Inquiry(Question(condition: "mark not in ('rejct', 'reject')"), about: table, hasEnded: true)
        _ = try inquiry.judge(NumberedRows(table, marks: marks), from: 0) {}
        #expect(inquiry.remarks == ["no row has the label 'rejct'; the labels are reject"])
    }

    @Test func aCancelStopsAConditionBetweenRows() throws {
        let table = ReadList(("url\n" + String(repeating: "http://x.test/a.jpg\n", count: 4000)).utf8).table
        let inquiry = try Inquiry(Question(condition: "length(hex(index)) > 0"), about: table, hasEnded: true)
        let calls = Locked(0)
        #expect(throws: CancellationError.self) {
            try inquiry.judge(NumberedRows(table), from: 0) {
                if calls.withLock({ exchange(&$0, with: 1) }) > 0 { throw CancellationError() }
            }
        }
        #expect(try inquiry.judge(NumberedRows(table), from: 0) {}.matches.count == 4000)
    }
}
