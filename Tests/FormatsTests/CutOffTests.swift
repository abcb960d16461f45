import Catalog
import Testing

struct CutOffTests {
    static let addresses = (1...4).map { "https://x.test/\($0)/picture.jpg" }

    static func each(_ pattern: String) -> String {
        addresses.map { pattern.replacing("@", with: $0) }.joined()
    }

    static let markup = [
        "<rss>\(each("<item><enclosure url='@'/></item>"))</rss>",
        "<all>\(each("<photo><url>@</url></photo>"))</all>",
        "<plist><array>\(each("<string>@</string>"))</array></plist>",
    ]
    static let documents =
        markup + [
            each("@\n"), each("@\r"), "name,url\n" + each("a,@\n"), each("a b\t@\n"), each("{\"url\":\"@\"}\n"),
            "[\(each("\"@\",").dropLast())]", "<html>" + each("<img src=@>\n"), each("![a](@) and [b](b.html)\n\n"),
        ]

    /// gzip that stores the text as it is, so that a cut falls at a known place in it.
    private func gzip(_ text: String, cutAfter count: Int) -> [UInt8] {
        let header: [UInt8] = [0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 3]
        let largestStoredBlock: [UInt8] = [0, 0xFF, 0xFF, 0, 0]
        return header + largestStoredBlock + text.utf8.prefix(count)
    }

    @Test(arguments: documents) func whereverASourceBreaksNoHalfRowIsMade(document: String) {
        for count in 0...document.utf8.count {
            let list = ReadList(gzip(document, cutAfter: count))
            #expect(Self.addresses.starts(with: list.addresses), "after \(count) bytes")
            #expect(list.failure == "list: the gzip data is cut off", "after \(count) bytes")
        }
    }

    @Test(arguments: documents) func theRowsBeforeABreakAreKept(document: String) throws {
        let cut = try #require(document.firstRange(of: "4/pic"))
        let list = ReadList(gzip(document, cutAfter: document[..<cut.upperBound].utf8.count))
        #expect(list.addresses == Array(Self.addresses.prefix(3)))
    }

    @Test(arguments: markup + ["<html>" + each("<img alt='a > b' src='@'>"), "url\n" + each("\"@\"\n")])
    func aDocumentThatStopsInAnAddressIsAnError(document: String) throws {
        let cut = try #require(document.firstRange(of: "4/pic"))
        let list = ReadList(document[..<cut.upperBound].utf8)
        #expect(list.addresses == Array(Self.addresses.prefix(3)))
        #expect(list.fails(saying: "cut off") || list.fails(saying: "never closed"))
    }

    @Test(arguments: [
        ("title,url\n", ",https://x.test/1.jpg\n"),
        ("<rss><item><title>", "</title><enclosure url='https://x.test/1.jpg'/></item></rss>"),
        ("<html><img alt='", "' src='https://x.test/1.jpg'>"),
    ])
    func aCutCharacterCostsOnlyItself(before: String, after: String) {
        let bytes = Array("\(before)Zoë at the caf".utf8) + [0xC3] + after.utf8
        #expect(ReadList(bytes).rows.map(\.name) == ["Zoë at the caf\u{FFFD}"])
    }
}
