import Testing

/// Which of several addresses is a record's picture, and what the user is told of the others.
struct PictureFieldTests {
    @Test(arguments: [
        #"{"taxon":{"name":"Heron","default_photo":{"url":"http://x.test/stock.jpg"}},"photos":[{"id":1,"url":"http://x.test/own.jpg"}]}"#,
        #"{"product":{"id":4,"large_image_url":"http://x.test/stock.jpg"},"attachments":[{"url":"http://x.test/own.jpg"}]}"#,
        #"{"brand":{"image_url":"http://x.test/stock.jpg"},"photo":"http://x.test/own.jpg"}"#,
    ])
    func aRecordsOwnPictureComesBeforeARelatedRecords(record: String) {
        #expect(ReadList("[\(record)]".utf8).addresses == ["http://x.test/own.jpg"])
    }

    @Test func aLargeRelatedRecordDoesNotHideTheFieldsAfterIt() {
        let members = (1...90).map { #""k\#($0)":1"# }.joined(separator: ",")
        let ancestors = Array(repeating: "{\(members)}", count: 4).joined(separator: ",")
        let taxon = #"{"id":1,"photo":"http://x.test/stock.jpg","ancestors":[\#(ancestors)]}"#
        let list = ReadList(#"[{"taxon":\#(taxon),"photos":[{"url":"http://x.test/own.jpg"}]}]"#.utf8)
        #expect(list.addresses == ["http://x.test/own.jpg"])
    }

    @Test(arguments: [
        #"[{"descriptionurl":"http://x.test/wiki/File:Heron.jpg","url":"http://x.test/a/Heron.jpg?v=2"}]"#,
        #"[{"link":"http://x.test/wiki/Datei:Heron.jpg","url":"http://x.test/a/Heron.jpg?v=2"}]"#,
        "share_url,url\nhttp://x.test/s/Heron.jpg,http://x.test/a/Heron.jpg?v=2\n",
    ])
    func aPageThatEndsLikeAPictureIsNotTakenForIt(document: String) {
        #expect(ReadList(document.utf8).addresses == ["http://x.test/a/Heron.jpg?v=2"])
    }

    @Test func aFormatThatCanBeShownComesFirstAndTheRivalsAreNamed() {
        let images =
            #"{"web":{"url":"http://x.test/w.jpg"},"print":{"url":"http://x.test/p.jpg"},"full":{"url":"http://x.test/f.tif"}}"#
        let list = ReadList(#"{"data":[{"title":"Heron","images":\#(images)}]}"#.utf8)
        #expect(list.lines == ["Heron|http://x.test/w.jpg"])
        #expect(list.notices.joined().contains("cannot be shown: images.full.url"))
        #expect(list.notices.joined().contains("could as well be images.print.url"))
    }

    @Test func aTIFFIsThePictureWhenThereIsNoOther() {
        let list = ReadList("url,scan\nhttp://x.test/page/1,http://x.test/1.tif\n".utf8)
        #expect(list.addresses == ["http://x.test/1.tif"])
    }

    @Test(arguments: [
        """
        [{"url_t":"http://x.test/1t.jpg","url_s":"http://x.test/1s.jpg","url_m":"http://x.test/1m.jpg","url_l":"http://x.test/1l.jpg"},
         {"url_t":"http://x.test/2t.jpg","url_s":"http://x.test/2s.jpg","url_m":"http://x.test/2m.jpg"}]
        """,
        """
        small_url,medium_url,large_url
        http://x.test/1s.jpg,http://x.test/1m.jpg,http://x.test/1l.jpg
        http://x.test/2s.jpg,http://x.test/2m.jpg,

        """,
        """
        [{"sizes":[{"url":"http://x.test/1s.jpg","width":130},{"url":"http://x.test/1m.jpg","width":600},{"url":"http://x.test/1l.jpg","width":1280}]},
         {"sizes":[{"url":"http://x.test/2s.jpg","width":130},{"url":"http://x.test/2m.jpg","width":600}]}]
        """,
        """
        [{"image":[{"size":"small","#text":"http://x.test/1s.jpg"},{"size":"medium","#text":"http://x.test/1m.jpg"},{"size":"large","#text":"http://x.test/1l.jpg"}]},
         {"image":[{"size":"small","#text":"http://x.test/2s.jpg"},{"size":"medium","#text":"http://x.test/2m.jpg"}]}]
        """,
        """
        [{"photo_130":"http://x.test/1s.jpg","photo_604":"http://x.test/1m.jpg","photo_1280":"http://x.test/1l.jpg"},
         {"photo_130":"http://x.test/2s.jpg","photo_604":"http://x.test/2m.jpg"}]
        """,
    ])
    func theNextLargestSizeStandsInForAMissingOne(document: String) {
        let list = ReadList(document.utf8)
        #expect(list.addresses == ["http://x.test/1l.jpg", "http://x.test/2m.jpg"])
        #expect(list.rows.map(\.thumbnail) == [.web("http://x.test/1s.jpg"), .web("http://x.test/2s.jpg")])
        #expect(list.notices.last == "row 2 has only the smaller picture's address")
    }

    @Test func aProductsWiderSecondPictureIsNoSizeOfItsFirst() {
        let images =
            #"[{"id":1,"src":"http://x.test/1.jpg","width":800},{"id":2,"src":"http://x.test/2.jpg","width":4000}]"#
        #expect(ReadList(#"[{"title":"Vase","images":\#(images)}]"#.utf8).lines == ["Vase|http://x.test/1.jpg"])
    }

    @Test(arguments: [
        #"{"results":[{"img_id":"K1QZ","author_profile":"http://x.test/author/1"}]}"#,
        "id,occurrenceID,scientificName\n1,http://x.test/observations/1,Heron\n",
        "title,photo_url\nHeron,http://x.test/1.html\n",
    ])
    func addressesThatNothingCallsPicturesGetAWarning(document: String) {
        let list = ReadList(document.utf8)
        #expect(list.rows.count == 1)
        #expect(list.notices.joined().hasPrefix("warning: nothing says that these are pictures"))
    }

    @Test(arguments: [
        (#"[{"image":"http://x.test/1"}]"#, "picture: image"),
        (#"[{"url":"http://x.test/1","mime":"image/png"}]"#, "picture: url"),
        (#"[{"url":"http://x.test/1","thumb":"http://x.test/2"}]"#, "picture: url, thumbnail: thumb"),
        (#"[{"avatar_url":"http://x.test/u/1"}]"#, "picture: avatar_url"),
        (#"[{"url":"http://x.test/1","cover":"http://x.test/2","format":"application/pdf"}]"#, "picture: cover"),
    ])
    func aNameOrAMediaTypeIsSignEnoughOfPictures(document: String, notice: String) {
        #expect(ReadList(document.utf8).notices == [notice])
    }

    @Test func inAListOfPeopleTheAvatarIsThePicture() {
        let list = ReadList(#"[{"url":"http://x.test/users/1","avatar_url":"http://x.test/u/1"}]"#.utf8)
        #expect(list.addresses == ["http://x.test/u/1"])
    }

    static func request(_ path: String, _ header: String, _ type: String) -> String {
        let response = #"{"headers":[{"name":"\#(header)","value":"x"}],"content":{"mimeType":"\#(type)"}}"#
        return #"{"request":{"method":"GET","url":"http://x.test/\#(path)"},"response":\#(response)}"#
    }

    @Test func aBrowsersLogGivesItsPicturesAndCountsTheRest() {
        let entries = [
            Self.request("", "Server", "text/html"), Self.request("app.js", "Date", "text/javascript"),
            Self.request("heron.jpg", "Age", "image/jpeg"), Self.request("otter", "Vary", "image/png"),
        ]
        let log = #"{"log":{"entries":[\#(entries.joined(separator: ","))]}}"#.utf8
        let list = ReadList(log)
        #expect(list.lines == ["heron.jpg|http://x.test/heron.jpg", "otter|http://x.test/otter"])
        #expect(list.notices.last?.hasPrefix("2 records of other media types passed over") == true)
        #expect(list.notices.last?.hasSuffix("--url-field request.url gives every record a row") == true)
        #expect(ReadList(log, urlField: "request.url").rows.count == 4)
    }

    @Test func aRareRedirectToAPictureIsNotALogsAddress() {
        let log = """
            [{"request":{"url":"http://x.test/old"},"response":{"redirectURL":"http://x.test/1.jpg","content":{}}},
             {"request":{"url":"http://x.test/a.html"},"response":{"content":{"mimeType":"text/html"}}},
             {"request":{"url":"http://x.test/1"},"response":{"content":{"mimeType":"image/jpeg","text":"/9j/4AAQ"}}}]
            """
        #expect(ReadList(log.utf8).lines == ["1|http://x.test/1"])
    }

    @Test func aVagueMediaTypeLeavesItToTheAddress() {
        let table = """
            url,content_type
            http://x.test/1.jpg,application/octet-stream
            http://x.test/2.zip,application/octet-stream
            http://x.test/3,text/html

            """
        #expect(ReadList(table.utf8).addresses == ["http://x.test/1.jpg"])
    }

    @Test func aListWithOnlyOtherMediaTypesSaysSo() {
        let list = ReadList(#"[{"url":"http://x.test/1","mime":"text/html"}]"#.utf8)
        #expect(list.fails(saying: "no record's mime is a picture's"))
    }

    @Test func anEscapedAmpersandIsKeptAndRemarkedOn() {
        let list = ReadList(#"[{"url":"http://x.test/1.jpg?a=1&amp;s=2"}]"#.utf8)
        #expect(list.addresses == ["http://x.test/1.jpg?a=1&amp;s=2"])
        #expect(list.notices.last?.hasPrefix("row 1 has &amp; in the address") == true)
    }

    @Test func aTableIsNotAdvisedToOpenAnArray() {
        let list = ReadList("images.1,images.2\nhttp://x.test/1.jpg,http://x.test/2.jpg\n".utf8)
        #expect(list.notices == ["picture: images.1; the picture could as well be images.2, see --url-field"])
    }

    @Test(arguments: [
        "image,name\nimg/heron,Heron\nimg/otter,Otter\n",
        #"{"items":[{"name":"Heron","photo_path":"img/heron"},{"name":"Otter","photo_path":"img/otter"}]}"#,
    ])
    func aFieldThatIsCalledAPictureMayHoldPathsWithoutEndings(document: String) {
        #expect(ReadList(document.utf8).lines == ["Heron|img/heron", "Otter|img/otter"])
    }

    @Test(arguments: ["n/a", "image/png", "3/4", "yes", "library/nginx:1"])
    func otherWordsInSuchAFieldAreNoPaths(value: String) {
        #expect(ReadList("image,name\n\(value),Heron\n".utf8).fails(saying: "no field holds picture addresses"))
    }
}
