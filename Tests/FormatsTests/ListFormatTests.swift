import Formats
import Foundation
import Harness
import Support
import Testing

struct ListFormatTests {
    static let a = "http://x.test/1.jpg"
    static let b = "http://x.test/2.jpg"
    static let expected = ["Zoë|\(a)", "A, b|\(b)"]

    /// The same two rows in every format.
    static let documents = [
        "# note\n\nZoë\t\(a)\r\nA, b\t\(b)",
        "Title,URL\nZoë,\(a)\n,\n\"A, b\",\(b)\n",
        "sep=;\nid;NAME;Image\r\n1;Zoë;\(a)\r\n2;A, b;\(b)\r\n",
        "My photos\n\ncaption,page,notes,image_url\nZoë,http://x.test/1.html,\"two\nlines\",\(a)\n\"A, b\",http://x.test/2.html,\"\"\"q\"\"\",\(b)\n",
        "```csv\nZoë,\(a)\n\"A, b\",\(b)\n```\n",
        #"{"Zo\u00eb": "\#(a)", "A, b": "\#(b)"}"#,
        #"{"ok":1,"data":{"items":[{"title":"Zoë","user":{"avatar":"http://x.test/u.png"},"urls":{"full":"\#(a)"}},{"title":"A, b","user":{"avatar":"http://x.test/v.png"},"urls":{"full":"\#(b)"}}]}}"#,
        #"{"17":{"name":"Zoë","src":"\#(a)"},"4":{"name":"A, b","src":"\#(b)"}}"#,
        "// export\n{\"text\":\"Zoë\",\"url\":\"\(a)\"}\n\n{\"url\":\"\(b)\",\"text\":\"A, b\"}\n",
        "<?xml version=\"1.0\"?>\n<plist><dict><key>Zo&#235;</key><string>\(a)</string><key>A, b</key><string>\(b)</string></dict></plist>",
        "<plist><array><dict><key>title</key><string>Zoë</string><key>url</key><string>\(a)</string></dict><dict><key>title</key><string>A, b</string><key>url</key><string>\(b)</string></dict></array></plist>",
        "<rss><channel><title>t</title><item><title>Zo&euml;</title><enclosure url='\(a)' type='image/jpeg'/></item><item><title><![CDATA[A, b]]></title><media:content url='\(b)' medium='image'/></item></channel></rss>",
        "<feed xmlns='http://www.w3.org/2005/Atom'><entry><title>Zoë</title><link rel='enclosure' type='image/jpeg' href='\(a)'/></entry><entry><title>A, b</title><content type='html'>&lt;img src=\"\(b)\"&gt;</content></entry></feed>",
        "<!DOCTYPE html><base href='http://x.test/'><img alt='Zoë' src='spin.gif' data-src='1.jpg'><p><a href='2.jpg'><img alt='A, b' src='small.jpg'></a>",
        "<html><img alt='Zoë' srcset='http://x.test/s.jpg 100w, \(a) 900w'><a href='../'>up</a><a href='\(b)'>A, b</a></html>",
    ]

    @Test(arguments: documents, [1, 7, 1 << 18])
    func eachFormatGivesItsRowsHoweverItArrives(document: String, chunk: Int) {
        let list = ReadList(document.utf8, chunk: chunk)
        #expect(list.lines == Self.expected)
        #expect(list.failure == nil)
    }

    @Test(arguments: documents) func encodingsAndGzipChangeNothing(document: String) throws {
        let packed = try Workspace().run(["gzip"], input: Array(document.utf8)).bytes
        #expect(ReadList(packed).lines == Self.expected)
        #expect(ReadList("\u{FEFF}\(document)".utf8).lines == Self.expected)
        for encoding in [String.Encoding.utf16, .utf16BigEndian, .windowsCP1252] {
            let bytes = try #require(document.data(using: encoding))
            #expect(ReadList(bytes).lines == Self.expected)
        }
    }

    @Test func aBinaryPropertyListIsRead() throws {
        let records = [["title": "Zoë", "url": Self.a], ["title": "A, b", "url": Self.b]]
        let bytes = try PropertyListSerialization.data(fromPropertyList: records, format: .binary, options: 0)
        #expect(ReadList(bytes).lines == Self.expected)
        #expect(ReadList(bytes.dropLast(9)).fails(saying: "damaged"))
    }

    @Test func duplicatesAndCommasInAddressesAreKept() {
        let address = "http://x.test/w_1,h_2/p.jpg"
        #expect(ReadList("\(address)\n\(address)\n".utf8).addresses == [address, address])
    }

    @Test func theSmallVersionIsTheThumbnailAndTheChoiceIsTold() {
        let list = ReadList("title,thumbnailUrl,license,url\nt,\(Self.a),http://x.test/cc/,\(Self.b)\n".utf8)
        #expect(list.rows.map(\.thumbnail) == [.web(Self.a)])
        #expect(list.rows.map(\.picture) == [.web(Self.b)])
        #expect(list.notices == ["picture: url, thumbnail: thumbnailUrl, name: title"])
    }

    @Test func fieldsCanBeNamedAndDoubtNamesTheCandidates() {
        let text = "id,left,right\n7,\(Self.a),\(Self.b)\n".utf8
        #expect(ReadList(text).notices.joined().contains("could as well be right"))
        #expect(ReadList(text, urlField: "3", nameField: "ID").lines == ["7|\(Self.b)"])
        #expect(ReadList(text, urlField: "nope").fails(saying: "id, left, right"))
        #expect(ReadList(#"[{"size":1,"colour":"red"}]"#.utf8).fails(saying: "size, colour"))
    }

    @Test(arguments: [
        ("[\"\(a)\",\n\"\(b)\",\n oops]", "line 3: expected a value"),
        ("name,url\nx,\(a)\ny,\(b)\n\"z,", "line 4: a quote is never closed"),
        ("<plist><array><string>\(a)</string>\n<string>\(b)</string>\n<stri", "cut off"),
        ("<rss><item><enclosure url='\(a)'/></item><item><enclosure url='\(b)'/></item>\n<item></itme>", "line 2"),
    ])
    func aBrokenListGivesTheCauseAndKeepsTheRowsBefore(document: String, cause: String) {
        let list = ReadList(document.utf8)
        #expect(list.addresses == [Self.a, Self.b])
        #expect(list.fails(saying: cause))
    }

    @Test func limitsAreNamed() {
        let deepJSON = String(repeating: "[", count: 300)
        let deepFeed = "<rss>" + String(repeating: "<a>", count: 300)
        let longLine = "\(Self.a)\n\(Self.a)\n" + String(repeating: "x", count: 17_000_000)
        #expect(ReadList(deepJSON.utf8).fails(saying: "limit of 256"))
        #expect(ReadList(deepFeed.utf8).fails(saying: "limit of 256"))
        #expect(ReadList(longLine.utf8).fails(saying: "limit of 16 MB"))
    }

    @Test func entitiesReadNoFiles() throws {
        let workspace = try Workspace()
        let path = try workspace.write("file", "secret".utf8)
        let doctype = "<!DOCTYPE rss [<!ENTITY e SYSTEM 'file://\(path)'>]>"
        let list = ReadList("\(doctype)<rss><item><title>a&e;</title><enclosure url='\(Self.a)'/></item></rss>".utf8)
        #expect(list.rows.map(\.name) == ["a&e;"])
    }
}
