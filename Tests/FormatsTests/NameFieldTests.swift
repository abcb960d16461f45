import Testing

/// What the rows of a list with fields are called.
struct NameFieldTests {
    /// Three records, in which `$` stands for an animal and `#` for a number.
    static func names(of record: String) -> [String] {
        let records = zip(1..., ["Heron", "Otter", "Badger"]).map { number, animal in
            record.replacing("$", with: animal).replacing("#", with: String(number))
        }
        return ReadList("[\(records.joined(separator: ","))]".utf8).rows.map(\.name)
    }

    @Test(arguments: [
        #"{"content":"<p>$</p>","application":{"name":"Web"},"media_attachments":[{"url":"http://x.test/#.jpg"}]}"#,
        #"{"alt_description":"$","urls":{"raw":"http://x.test/#"},"tags":[{"title":"tag #"}]}"#,
        #"{"album":{"name":"Album #","images":[{"url":"http://x.test/#.jpg"}]},"name":"$"}"#,
        #"{"collection":{"title":"Collection #"},"description":"$","url":"http://x.test/#.jpg"}"#,
        #"{"name":"image","text":"$","url":"http://x.test/#.jpg"}"#,
        #"{"id":#,"metadata":{"title":"$"},"url":"http://x.test/#.jpg"}"#,
        #"{"id":#,"taxon":{"name":"$"},"url":"http://x.test/#.jpg"}"#,
    ])
    func aRowIsCalledByItsOwnText(record: String) {
        #expect(Self.names(of: record) == ["Heron", "Otter", "Badger"])
    }

    @Test(arguments: [
        #"{"id":#,"annotations":[{"result":[{"from_name":"label"}]}],"data":{"image":"http://x.test/$.jpg"}}"#,
        #"{"app":{"name":"App #"},"url":"http://x.test/$.jpg"}"#,
        #"{"people":[{"name":"A#"},{"name":"B#"}],"url":"http://x.test/$.jpg"}"#,
        #"{"headers":[{"name":"Header #","value":"x"}],"url":"http://x.test/$.jpg"}"#,
        #"{"credit_text":"Photo by number # of ours","url":"http://x.test/$.jpg"}"#,
        #"{"title":"Untitled","url":"http://x.test/$.jpg"}"#,
    ])
    func withoutOwnTextARowIsCalledByItsFile(record: String) {
        #expect(Self.names(of: record) == ["Heron.jpg", "Otter.jpg", "Badger.jpg"])
    }

    @Test func aTextComesBeforeALabelThatRowsShare() {
        let table = """
            url,text,label
            http://x.test/0.jpg,a cat on a red sofa,cat
            http://x.test/1.jpg,a dog on the beach,dog
            http://x.test/2.jpg,a puppy in snow,dog

            """
        #expect(
            ReadList(table.utf8).rows.map(\.name) == ["a cat on a red sofa", "a dog on the beach", "a puppy in snow"])
    }

    @Test func aTagThatRowsShareIsNoName() {
        let table = "url,tag\nhttp://x.test/0.jpg,bird\nhttp://x.test/1.jpg,wild\nhttp://x.test/2.jpg,bird\n"
        #expect(ReadList(table.utf8).rows.map(\.name) == ["0.jpg", "1.jpg", "2.jpg"])
    }

    @Test func aLabelOrAnIDStillNamesRowsThatHaveNothingElse() {
        let labelled = "url,label\nhttp://x.test/0.jpg,cat\nhttp://x.test/1.jpg,dog\nhttp://x.test/2.jpg,dog\n"
        #expect(ReadList(labelled.utf8).rows.map(\.name) == ["cat", "dog", "dog"])
        #expect(Self.names(of: #"{"id":#,"url":"http://x.test/$.jpg"}"#) == ["1", "2", "3"])
    }

    @Test func aNameThatIsHTMLBecomesItsWords() {
        let list = ReadList(
            #"[{"content":"<p>Salt &amp; <b>Zoë</b></p><p>again</p>","url":"http://x.test/1.jpg"}]"#.utf8)
        #expect(list.rows.map(\.name) == ["Salt & Zoë again"])
    }

    @Test(arguments: [
        #"{"id":#,"title":"Untitled","image":"http://x.test/$"}"#,
        #"{"id":"rec#","title":"Untitled","image":"http://x.test/$"}"#,
        #"{"uuid":"abcdef-#","title":"Untitled","image":"http://x.test/$"}"#,
    ])
    func aSharedTitleGivesWayToFileNamesAndNotToIDs(record: String) {
        #expect(Self.names(of: record) == ["Heron", "Otter", "Badger"])
    }

    @Test func aSharedTitleComesBeforeFileNamesThatAreBareNumbers() {
        #expect(Self.names(of: #"{"id":#,"title":"Wren","image":"http://x.test/p/#"}"#) == ["Wren", "Wren", "Wren"])
    }

    @Test(arguments: [
        #"{"fields":{"Name":"$","Photo":[{"url":"http://x.test/#.jpg","filename":"IMG_#.jpg"}]}}"#,
        #"{"content":"$","author":{"name":"u#"},"attachments":[{"url":"http://x.test/#.jpg"}]}"#,
        #"{"content":"$","attachments":[{"url":"http://x.test/#.jpg","fileName":"a#.jpg"}]}"#,
    ])
    func anAttachmentIsCalledWhatItsRecordIs(record: String) {
        #expect(Self.names(of: record) == ["Heron", "Otter", "Badger"])
    }

    @Test func anAlbumsPicturesKeepTheirFileNames() {
        let photos = #"[{"url":"http://x.test/a#","filename":"a#.jpg"},{"url":"http://x.test/b#","filename":"b#.jpg"}]"#
        #expect(Self.names(of: #"{"title":"$","photos":\#(photos)}"#).prefix(2) == ["a1.jpg", "b1.jpg"])
    }
}
