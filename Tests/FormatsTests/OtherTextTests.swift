import Testing

/// Text that is no list, and lists with other text around them.
struct OtherTextTests {
    static let a = "https://x.test/1.jpg"
    static let b = "https://x.test/2.jpg"

    @Test(
        arguments: [
            ("---\nphotos:\n- name: Heron\n  image: \(a)\n- name: Otter\n  image: \(b)\n", "YAML"),
            ("- Name: Heron\n  Image: \(a)\n- Name: Otter\n  Image: \(b)\n", "YAML"),
            ("- file: a.jpg\n  title: A\n- file: b.jpg\n  title: B\n", "YAML"),
            ("feed({\n\t\"items\": [\n\t\t{\"m\":\"\(a)\"}\n\t]\n})", "JSONP"),
            ("/**/ cb_1([{\"url\":\"\(a)\"}]);", "JSONP"),
            ("const photos = [\n  \"\(a)\",\n  \"\(b)\",\n];\n", "source code"),
            ("import os\n\ndef f(x):\n    return get(\"\(a)\")\n", "source code"),
            (".a {\n  background: url(\"\(a)\");\n  color: red;\n}\n", "source code"),
            ("INSERT INTO t VALUES (1,'\(a)');\nINSERT INTO t VALUES (2,'\(b)');\n", "source code"),
            ("[[photos]]\nname = \"Heron\"\nurl = \"\(a)\"\n", "TOML"),
            (
                "2024-01-01 12:00:00,1 INFO up\n2024-01-01 12:00:01,1 INFO got \(a)\n2024-01-01 12:00:02,1 ERROR x\n",
                "a log"
            ),
            ("::1 - - [10/Oct/2023:13:55:36 +0000] \"GET /a.jpg HTTP/1.1\" 200 23\n", "a log"),
            (".a{background:url(\(a));color:red}", "source code"),
            ("404: Not Found", "it begins \"404: Not Found\""),
            ("Forbidden\n", "it begins \"Forbidden\""),
            ("Sorry, something went wrong.\nSee our status page.\nhttps://x.test/status\n", "not addresses"),
            ("-----BEGIN CERTIFICATE-----\nMIIF/azCC\nA1Og/AwIB\n-----END CERTIFICATE-----\n", "not addresses"),
            ("HTTP/1.1 200 OK\r\nServer: x\r\n\r\n\(a)\n", "an HTTP reply"),
            ("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n", "Git LFS"),
            ("<Error><Code>AccessDenied</Code></Error>", "code: AccessDenied"),
        ], [7, 1 << 18])
    func textThatIsNoListIsRefusedForWhatItIs(text: (String, String), chunk: Int) {
        let list = ReadList(text.0.utf8, chunk: chunk)
        #expect(list.lines == [])
        #expect(list.fails(saying: text.1))
    }

    @Test(arguments: [
        ("My holiday photos\n\n\(a)\n\(b)\n", "1 line"),
        ("Hi Ann,\nHere are the photos you wanted.\n\(a)\n\(b)\nTell me what you think.\nBob\n", "4 lines"),
        ("Here is the list you wanted:\n```\n\(a)\n\(b)\n```\nIs there anything else?\n", "2 lines"),
    ])
    func textAroundAListIsPassedOverAndCounted(text: String, count: String) {
        let list = ReadList(text.utf8)
        #expect(list.addresses == [Self.a, Self.b])
        #expect(list.notices == ["\(count) with no address passed over"])
    }

    @Test func anOddLineInAListIsARowAndIsRemarkedOn() {
        let list = ReadList("\(Self.a)\nNO URL\n\(Self.b)\n".utf8)
        #expect(list.addresses == [Self.a, "NO URL", Self.b])
        #expect(list.notices == ["row 2 has no picture address"])
    }

    @Test func pathsWithoutAnEndingAreAList() {
        #expect(ReadList("/no/such/1\n/no/such/2\n".utf8).addresses == ["/no/such/1", "/no/such/2"])
    }

    @Test(arguments: [
        ("cat,/no/1\ndog,/no/2\n", ["/no/1", "/no/2"]), ("url\n/no/1\n/no/2\n", ["/no/1", "/no/2"]),
        ("see [a](b/c);my 1.jpg\nkey: v;my 2.jpg\n", ["my 1.jpg", "my 2.jpg"]),
    ])
    func aTableOfFilesThatAreElsewhereIsStillATable(text: String, paths: [String]) {
        #expect(ReadList(text.utf8).addresses == paths)
    }

    @Test func aTableMayHaveCodeAndTimesInItsCells() {
        let text = "2024-01-01 12:00:00 UTC,\(Self.a),f();\n2024-01-01 12:00:01 UTC,\(Self.b),g();\n"
        #expect(ReadList(text.utf8).addresses == [Self.a, Self.b])
    }
}
