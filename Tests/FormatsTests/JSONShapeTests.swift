import Catalog
import Testing

/// JSON whose rows are not simply the records of one array.
struct JSONShapeTests {
    static let a = "http://x.test/1.jpg"
    static let b = "http://x.test/2.jpg"
    static let c = "http://x.test/3.jpg"

    @Test(
        arguments: [
            #"{"caption":{"0":"Zo\u00eb","1":"Otter"},"thumb":{"0":"\#(c)","1":"\#(c)"},"image_url":{"0":"\#(a)","1":"\#(b)"}}"#,
            #"{"image_url":{"Zoë":"\#(a)","Otter":"\#(b)"},"score":{"Zoë":0.5,"Otter":null}}"#,
            #"{"Bild":["\#(a)","\#(b)"],"Titel":["Zoë","Otter"]}"#,
            #"{"count":2,"data":{"title":["Zoë","Otter"],"url":["\#(a)","\#(b)"]}}"#,
            #"{"columns":["note","caption","url"],"index":[0,1],"data":[["x y","Zoë","\#(a)"],["y z","Otter","\#(b)"]]}"#,
            #"{"values":[["Name","Image URL"],["Zoë","\#(a)"],["Otter","\#(b)"]]}"#,
        ], [1, 1 << 18])
    func aTableHeldAsColumnsOrAsArraysGivesNamedRows(document: String, chunk: Int) {
        let list = ReadList(document.utf8, chunk: chunk)
        #expect(list.lines == ["Zoë|\(Self.a)", "Otter|\(Self.b)"])
        #expect(list.failure == nil)
    }

    static func column(_ count: Int, _ cell: (Int) -> String) -> String {
        "{" + (0..<count).map { "\"\($0)\":\"\(cell($0))\"" }.joined(separator: ",") + "}"
    }

    @Test func aColumnThatComesLongAfterTheAddressesIsWaitedFor() {
        let urls = Self.column(500) { "http://x.test/\($0).jpg" }
        let list = ReadList(#"{"url":\#(urls),"title":\#(Self.column(500) { "Wren \($0)" })}"#.utf8, chunk: 512)
        #expect(list.rows.count == 500)
        #expect(list.lines.last == "Wren 499|http://x.test/499.jpg")
    }

    @Test func columnsThatPartWaysLateLendNoRowAnothersName() {
        let urls = Self.column(300) { "http://x.test/\($0).jpg" }
        let titles = Self.column(301) { "Wren \($0)" }.replacing(#""250":"Wren 250","#, with: "")
        let list = ReadList(#"{"url":\#(urls),"title":\#(titles)}"#.utf8)
        #expect(list.rows.count == 300)
        #expect(list.lines.last == "299|http://x.test/299.jpg")
    }

    @Test func columnsThatAreCutOffAreAnError() {
        let list = ReadList(#"{"url":["\#(Self.a)","\#(Self.b)"],"title":["Heron","Otter""#.utf8)
        #expect(list.addresses == [Self.a, Self.b])
        #expect(list.fails(saying: "cut off"))
    }

    @Test func albumsOfOneLengthAreNoColumns() {
        let list = ReadList(#"{"cats":["\#(Self.a)"],"dogs":["\#(Self.b)"]}"#.utf8)
        #expect(list.addresses == [Self.a, Self.b])
    }

    @Test(arguments: [
        #"{"id":7,"primaryImage":"\#(a)","additionalImages":["\#(b)","\#(c)"],"title":"A vase"}"#,
        #"{"product":{"name":"A vase","gallery":[{"url":"\#(b)"},{"url":"\#(c)"}],"image":"\#(a)"}}"#,
    ])
    func oneRecordGivesItsMainPictureAndThenItsOthers(document: String) {
        #expect(ReadList(document.utf8).lines == ["A vase|\(Self.a)", "2.jpg|\(Self.b)", "3.jpg|\(Self.c)"])
    }

    @Test func oneRecordsLinksDoNotOutweighItsPicture() {
        let links = (1...9).map { #"{"url":"http://x.test/cited/\#($0)"}"# }.joined(separator: ",")
        let list = ReadList(#"{"title":"A vase","image":"\#(Self.a)","citations":[\#(links)]}"#.utf8)
        #expect(list.lines == ["A vase|\(Self.a)"])
    }

    @Test func oneRecordsOwnPhotosComeBeforeThoseOfItsComments() {
        let comments = #"[{"sticker":"\#(Self.b)"},{"sticker":"\#(Self.c)"}]"#
        let list = ReadList(#"{"id":7,"comments":\#(comments),"photos":[{"url":"\#(Self.a)"}]}"#.utf8)
        #expect(list.addresses == [Self.a])
    }

    @Test func aMapOfNamedRecordsIsNotTakenForItsFirst() {
        let map = """
            {"a":{"title":"Heron","Bild":"http://x.test/1","mime":"image/png"},
             "b":{"title":"Otter","Bild":"http://x.test/2","mime":"image/png"}}
            """
        #expect(ReadList(map.utf8).lines == ["Heron|http://x.test/1", "Otter|http://x.test/2"])
    }

    @Test func anAlbumsCoverIsMentionedAndGetsNoRow() {
        let list = ReadList(#"{"title":"Trip","cover":"\#(Self.a)","photos":["\#(Self.b)","\#(Self.c)"]}"#.utf8)
        #expect(list.addresses == [Self.b, Self.c])
        #expect(list.notices == ["the picture of the list as a whole, cover, gets no row"])
    }

    static let prompts = """
        {"prompt":"Heron","images":["\(a)","\(b)"]}
        {"prompt":"Nothing","images":[]}
        {"images":["\(c)"],"prompt":"Otter"}

        """

    @Test func theAdviceToOpenAnArrayOfAddressesWorks() {
        #expect(ReadList(Self.prompts.utf8).notices.joined().contains("--url-field images gives each a row"))
        let opened = ReadList(Self.prompts.utf8, urlField: "images")
        #expect(opened.lines == ["Heron|\(Self.a)", "Heron|\(Self.b)", "Otter|\(Self.c)"])
        #expect(opened.notices == ["1 record with nothing in images passed over"])
    }

    @Test func anOpenedArraysOwnTitlesComeBeforeItsRecords() {
        let document = """
            [{"title":"Vase","images":[{"alt":"front","src":"\(Self.a)"},{"alt":"back","src":"\(Self.b)"}]},
             {"title":"Bowl","images":[{"alt":"top","src":"\(Self.c)"}]}]
            """.utf8
        #expect(ReadList(document, urlField: "images.src").rows.map(\.name) == ["front", "back", "top"])
        #expect(
            ReadList(document, urlField: "images.src", nameField: "title").rows.map(\.name) == ["Vase", "Vase", "Bowl"])
    }

    @Test func everyElementOfAnArrayIsAFieldAndCanBeNamed() {
        let document = #"{"url":"\#(Self.a)","captions":["c1","c2","c3","c4","c5","c6"]}"#.utf8
        #expect(ReadList(document).table.fields(at: 0).map(\.value) == [Self.a, "c1", "c2", "c3", "c4", "c5", "c6"])
        #expect(ReadList(document, nameField: "captions.6").rows.map(\.name) == ["c6"])
    }

    @Test func aLongArrayIsOneFieldSoThatTheOthersStayInView() {
        let numbers = (1...300).map(String.init).joined(separator: ", ")
        let fields = ReadList(#"{"vector":[\#(numbers)],"url":"\#(Self.a)"}"#.utf8).table.fields(at: 0)
        #expect(fields == [Field(name: "vector", value: numbers), Field(name: "url", value: Self.a)])
    }

    @Test func everyAttachmentOfANamedMessageKeepsItsRow() {
        let document = """
            [{"content":"Heron","attachments":[{"url":"\(Self.a)"},{"url":"\(Self.b)"}]},
             {"content":"Hello","attachments":[]},
             {"content":"Otter","attachments":[{"url":"\(Self.c)"}]}]
            """
        let list = ReadList(document.utf8)
        #expect(list.lines == ["Heron|\(Self.a)", "Heron|\(Self.b)", "Otter|\(Self.c)"])
        #expect(list.notices.last == "1 record with nothing in attachments passed over")
    }

    @Test func partsThatAreTextAreCountedAndAPictureWithoutAddressKeepsItsRow() {
        let document = """
            {"content":[{"type":"text","text":"What is it?"},{"type":"image","url":"\(Self.a)"}]}
            {"content":[{"type":"image","url":"\(Self.b)"},{"type":"input_text","text":"And this?"},{"type":"image"}]}

            """
        let list = ReadList(document.utf8)
        #expect(list.addresses == [Self.a, Self.b, ""])
        #expect(list.notices.first == "picture: url")
        #expect(list.notices.contains("2 records of text alone passed over; --url-field url gives every record a row"))
        #expect(ReadList(document.utf8, urlField: "url").rows.count == 5)
    }

    @Test(arguments: [
        "[{'url': '\(a)'}]", "['\(a)', '\(b)']", "[{u'url': u'\(a)'}]", #"[{"id": None, "url": "\#(a)"}]"#,
    ])
    func aListThatPythonPrintedIsRefusedAsSuch(document: String) {
        #expect(ReadList(document.utf8).fails(saying: "Python's notation, not JSON"))
    }
}
