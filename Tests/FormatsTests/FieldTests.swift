import Testing

/// Shapes that real services and spreadsheets give.
struct FieldTests {
    static let a = "http://x.test/1.jpg"
    static let b = "http://x.test/2.jpg"

    @Test(arguments: [
        "photo_url,photo_image_url,location_name,description\nhttp://x.test/p/1,\(a),Town,Heron\n",
        #"[{"title":"Heron","url_sq":"\#(b)","url_o":"\#(a)","width_o":4000}]"#,
        #"{"items":[{"data":[{"title":"Heron"}],"links":[{"href":"\#(a)","rel":"preview"}]}]}"#,
        #"{"id":1,"primaryImage":"\#(a)","primaryImageSmall":"\#(b)","title":"Heron"}"#,
        "![Heron](\(a))\n", "Heron \(a)\n", "Name,Images\nHeron,\"\(a), \(b)\"\n",
        "Name,Photo\nHeron,\"=IMAGE(\"\"\(a)\"\")\"\n",
        "<figure><picture><source srcset='\(a) 2000w'><img src='\(b)'></picture><figcaption>Heron</figcaption></figure>",
        "<rss><item><title>Heron</title><media:content url='http://x.test/avatar/1'/><media:content url='\(a)'/></item></rss>",
    ])
    func thePictureAndItsNameAreFound(document: String) {
        #expect(ReadList(document.utf8).lines == ["Heron|" + Self.a])
    }

    @Test func aSpaceInAnAddressIsKeptAndALabelAfterOneIsNot() {
        let list = ReadList("http://x.test/a b.jpg\n\(Self.a) 7\n".utf8)
        #expect(list.addresses == ["http://x.test/a b.jpg", Self.a])
    }

    @Test func furtherPicturesAreMentionedAndCanBeHad() {
        let document = #"[{"title":"Heron","images":[{"src":"\#(Self.a)"},{"src":"\#(Self.b)"}]}]"#.utf8
        #expect(ReadList(document).notices.joined().contains("--url-field images.src gives each a row"))
        #expect(ReadList(document, urlField: "images.src").addresses == [Self.a, Self.b])
    }

    @Test func aWidthDoesNotMakeAPageThePicture() {
        let document =
            #"[{"author":"A","width":5000,"url":"http://x.test/page/1","download_url":"http://x.test/id/1"}]"#
        #expect(ReadList(document.utf8).addresses == ["http://x.test/id/1"])
    }

    @Test func anErrorMessageIsNoList() {
        let list = ReadList(#"{"message":"Too many","documentation_url":"http://x.test/rest"}"#.utf8)
        #expect(list.fails(saying: "no field holds"))
    }
}
