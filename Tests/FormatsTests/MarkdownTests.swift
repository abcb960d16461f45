import Testing

struct MarkdownTests {
    static let a = "https://x.test/1.jpg"
    static let b = "https://x.test/2.jpg"

    @Test(
        arguments: [
            "# Walk\n\nSome birds.\n\n![Heron](\(a))\n\nSee the [album](https://x.test/a).\n\n| a |\n|---|\n| ![Otter](\(b)) |\n",
            "![Heron](\(a)) ![Otter](\(b) \"wet\")\n",
            "![Heron][h]\n\n[![Otter](small.png)](\(b))\n\n[h]: \(a)\n\n```\n![no](no.png)\n```\n",
            "<p align=center><img alt=Heron src=\(a)></p>\n\n# Title\n\n![*Otter*](\(b))\n",
            "---\ntitle: Walk\ndate: 2024\ntags: birds\n---\n[Heron](\(a)) and [Otter](\(b))\n",
            "| n | name | image |\n|---|---|---|\n| 1 | Heron | ![](\(a)) |\n| 2 | Otter | <img src=\(b)> |\n",
            "| name | url |\n|---|---|\n| Heron | \(a) |\n| Otter | \(b) |\n",
            "A table follows now.\n\n| name | url |\n|---|---|\n| Heron | \(a) |\n| Otter | \(b) |\n\nThat is all.\n",
            "- [Heron](\(a))\n- [Otter](\(b))\n",
        ], [7, 1 << 18])
    func picturesAreRowsAndProseIsNot(document: String, chunk: Int) {
        let list = ReadList(document.utf8, chunk: chunk)
        #expect(list.lines == ["Heron|\(Self.a)", "Otter|\(Self.b)"])
        #expect(list.failure == nil)
    }

    @Test func aLinkMayNameItsPictureInTheQuery() {
        let address = "https://x.test/th?id=P1_UHD.jpg&w=3840"
        let list = ReadList(
            "## Daily\n2024-01-01 | [Heron, here (photo)](\(address)) \n\n[Home](https://x.test/)\n".utf8)
        #expect(list.lines == ["Heron, here (photo)|\(address)"])
        #expect(list.notices == ["1 link not named like a picture passed over"])
    }

    @Test func anAddressLosesOnlyMarkdownsOwnEscapes() {
        let list = ReadList(
            "![Salt &amp; pepper](https://x.test/a_(1).jpg?s=~a&amp;t=1&copy=2)\n![](my%20pic.png)".utf8)
        #expect(list.lines == ["Salt & pepper|https://x.test/a_(1).jpg?s=~a&t=1&copy=2", "my pic.png|my pic.png"])
    }

    @Test(arguments: [
        "https://x.test:8080/a%20b.jpg?s=%2F&t=1", "http://localhost/~a/b+c@2x.png", "https://x.test/_a_/b_(1).png",
    ])
    func anAddressWithoutBracketsIsTakenWhole(address: String) {
        let list = ReadList(
            "# A\n\n![a](a.png)\n\nSee \(address), (\(address)#2) or **\(address)#3**. `\(address)#4`\n".utf8)
        #expect(
            list.lines.map { $0.drop { $0 != "|" }.dropFirst() }
                == ["a.png", address, address + "#2", address + "#3"].map { $0[...] })
    }

    @Test func aListOfImagesIsStillAListOfLines() throws {
        let record = try #require(ReadList("![Heron](\(Self.a))\n![Otter](\(Self.b))\n".utf8).table.record(at: 1))
        #expect(Array(record.line) == Array("![Otter](\(Self.b))\n".utf8))
    }

    @Test func aLongParagraphKeepsEveryPicture() {
        let paths = (1...3000).map { "img/\($0).png" }
        #expect(ReadList(paths.map { "![a](\($0))\n" }.joined().utf8).addresses == paths)
    }

    @Test func aDocumentWithoutPicturesSaysSo() {
        let list = ReadList("# Links\n\n- [Home](https://x.test/)\n- [Docs](https://x.test/docs)\n".utf8)
        #expect(list.fails(saying: "Markdown with no picture, and 2 links"))
    }
}
