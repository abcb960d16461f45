import Catalog
import Testing

struct XMLTests {
    static let a = "https://x.test/1.jpg"
    static let b = "https://x.test/2.jpg"

    /// The same element for Heron and for Otter, with `*` for the name and `@` for the picture.
    static func both(_ pattern: String) -> String {
        [("Heron", a), ("Otter", b)].map { pattern.replacing("*", with: $0).replacing("@", with: $1) }.joined()
    }

    static let product = both(
        "<item><g:title>*</g:title><g:link>https://x.test/*</g:link><g:image_link>@</g:image_link></item>")
    static let mapImages = both("<image:image><image:loc>@</image:loc><image:title>*</image:title></image:image>")
    static let pages = both(
        "<url><loc>https://x.test/*</loc><i:image><i:loc>@</i:loc><i:title>*</i:title></i:image></url>")
    static let cells = both(
        "<row><field name='id'>1</field><field name='title'>*</field><field name='img'>@</field></row>")
    static let categories = String(repeating: "<category>Birds and beasts</category>", count: 4000)

    static let documents = [
        "<?xml version='1.0'?><rss xmlns:g='g'><channel><title>Shop</title>\(product)</channel></rss>",
        "<urlset xmlns:i='i'>\(pages)</urlset>",
        "<urlset xmlns:image='i'><url><loc>https://x.test/p</loc>\(mapImages)</url></urlset>",
        "<photos>\(both("<photo title='*' url='@'/>"))</photos>",
        "<?xml version='1.0'?><table>\(cells)</table>",
        "<all>\(both("<album><photo title='*' src='@'/></album>"))</all>",
        "<shop><categories>\(categories)</categories>\(both("<offer><picture>@</picture><name>*</name></offer>"))</shop>",
        "<all>\(both("<album><name>*</name><image size='small'>@?s</image><image size='large'>@</image></album>"))</all>",
        "<all><f name='Heron' image='\(a)'><f name='Otter' image='\(b)'/></f><f name='Fox'/></all>",
    ]

    @Test(arguments: documents.indices, [100, 1 << 18])
    func eachRepeatedElementIsARecord(document: Int, chunk: Int) {
        let list = ReadList(Self.documents[document].utf8, chunk: chunk)
        #expect(list.lines.prefix(2) == ["Heron|\(Self.a)", "Otter|\(Self.b)"])
        #expect(list.failure == nil)
    }

    @Test func aRecordWithSeveralPicturesIsSeveralRows() {
        let offers = "<o><name>Mug</name><picture>1.jpg</picture><picture>2.jpg</picture></o><o><name>Cap</name></o>"
        #expect(ReadList("<all>\(offers)</all>".utf8).lines == ["Mug|1.jpg", "Mug|2.jpg", "Cap|"])
    }

    @Test func fieldsAreKeptAndCanBeNamed() {
        let list = ReadList(Self.documents[0].utf8, urlField: "g:link", nameField: "image_link")
        #expect(list.lines.first == "\(Self.a)|https://x.test/Heron")
        #expect(list.table.fields(at: 1).map(\.name) == ["title", "link", "image_link"])
    }

    @Test func theLogoOfAnEmptyFeedIsNoRow() {
        #expect(ReadList("<rss><channel><image><url>\(Self.a)</url></image></channel></rss>".utf8).lines == [])
    }

    @Test(arguments: [7, 1 << 18])
    func aDeclaredEntityIsExpanded(chunk: Int) {
        let text = """
            <?xml version="1.0"?><!DOCTYPE r [<!-- <!ENTITY base "old"> --><!ENTITY base "&host;/i">
            <!ENTITY host 'http://x.test'><!ENTITY n 'A "b"'>]>
            <r><p name="&n;"><image>&base;/1.jpg</image></p><p name="C"><image>&base;/2.jpg</image></p></r>
            """
        #expect(
            ReadList(text.utf8, chunk: chunk).lines == ["A \"b\"|http://x.test/i/1.jpg", "C|http://x.test/i/2.jpg"])
    }

    @Test(arguments: ["&e9;", "&again;"])
    func entitiesCannotGrowWithoutEnd(reference: String) {
        let levels = (1...9).map { "<!ENTITY e\($0) '\(String(repeating: "&e\($0 - 1);", count: 10))'>" }
        let type = "<!DOCTYPE r [<!ENTITY e0 ''><!ENTITY again '&again;'>\(levels.joined())]>"
        let text = "<?xml version='1.0'?>\(type)<r><p>\(reference)1.jpg</p><p>2.jpg</p></r>"
        #expect(ReadList(text.utf8).fails(saying: "limit of 16 levels, or 20 times"))
    }

    @Test func anUndeclaredEntityCostsNoOther() {
        let items = """
            <item><title>Grey&nbsp;heron</title><description>&lt;img src="\(Self.a)"&gt;</description></item>
            <item><title>Salt &amp; R&D <![CDATA[&amp;]]></title><enclosure url='caf&eacute;.png?a&amp;b&c'/></item>
            """
        #expect(ReadList("<rss>\(items)</rss>".utf8).rows.map(\.entry) == [Self.a, "café.png?a&b&c"])
        #expect(ReadList("<rss>\(items)</rss>".utf8).rows.map(\.name) == ["Grey heron", "Salt & R&D &amp;"])
    }

    @Test func aBaseHoldsOnlyInItsOwnElement() {
        let feed = """
            <feed xml:base='https://x.test/'>
            <entry xml:base='one/'><link rel='enclosure' href='a.png'/></entry>
            <entry><content type='html' xml:base='two/'>&lt;img src='b.png'&gt;</content></entry>
            <entry><link rel='enclosure' href='c.png'/></entry></feed>
            """
        let expected = ["https://x.test/one/a.png", "https://x.test/two/b.png", "https://x.test/c.png"]
        #expect(ReadList(feed.utf8).addresses == expected)
        #expect(
            ReadList("<l><p xml:base='one/' src='a.png'/><p src='b.png'/></l>".utf8).addresses == [
                "one/a.png", "b.png",
            ])
    }

    @Test(arguments: [
        "<a href='/api?encoding=json'>api</a>", "<meta property='og:url' content='https://x.test/?charset=json'>",
        "<meta http-equiv=refresh content='9;url=/?charset=koi8-r'>", "<meta charset=none>",
    ])
    func onlyADeclarationNamesAPagesEncoding(tag: String) {
        let page = Array("<html>\(tag)<img src='\(Self.a)' alt='Zo".utf8) + [0xEB] + "'>".utf8
        #expect(ReadList(page).lines == ["Zoë|\(Self.a)"])
    }
}
