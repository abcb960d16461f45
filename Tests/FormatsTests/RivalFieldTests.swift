import Testing

/// Records with several addresses, of which more than one could pass for the picture.
struct RivalFieldTests {
    @Test(arguments: [
        #"[{"url":"http://x.test/p/1","file_type":"image/jpeg","path":"http://x.test/1.jpg"}]"#,
        #"[{"link":"http://x.test/p/1","mime":"image/jpeg","versions":{"web":"http://x.test/1.jpg"}}]"#,
        "url,location,mimetype\nhttp://x.test/p/1,http://x.test/1.jpg,image/jpeg\n",
    ])
    func aMediaTypeDoesNotMakeAPageBeatAnAddressThatEndsLikeAPicture(document: String) {
        let list = ReadList(document.utf8)
        #expect(list.addresses == ["http://x.test/1.jpg"])
        #expect(!list.notices.joined().contains("could as well be"))
    }

    @Test(arguments: ["thumb", "medium", "avatar", "icon"])
    func aLesserPictureDoesNotTakeTheMediaTypeForItself(field: String) {
        let list = ReadList(#"[{"\#(field)":"http://y.test/1.jpg","url":"http://x.test/1","mime":"image/png"}]"#.utf8)
        #expect(list.addresses == ["http://x.test/1"])
    }

    @Test(arguments: [("image/jpeg", "http://x.test/1"), ("image/tiff", "http://x.test/1.tif")])
    func aTIFFTakesOnlyItsOwnMediaType(type: String, address: String) {
        let list = ReadList("url,scan,mime\nhttp://x.test/1,http://x.test/1.tif,\(type)\n".utf8)
        #expect(list.addresses == [address])
    }

    @Test func aPlainFileComesBeforeALargeCopyWhichIsNamed() {
        let list = ReadList(
            "large_file_url,file_url\nhttp://x.test/1s.jpg,http://x.test/1.jpg\nhttp://x.test/2s.jpg,\n".utf8)
        #expect(list.addresses == ["http://x.test/1.jpg", "http://x.test/2s.jpg"])
        #expect(list.notices.joined().contains("could as well be large_file_url"))
    }

    @Test(arguments: ["file,file_hd", "file,original_file", "url,large_url"])
    func otherPlainNamesStillGiveWayToLargerOnes(header: String) {
        let list = ReadList("\(header)\nhttp://x.test/1s.jpg,http://x.test/1.jpg\n".utf8)
        #expect(list.addresses == ["http://x.test/1.jpg"])
    }

    @Test(arguments: ["productUrl", "post_link"])
    func theAddressOfWhatAPictureIllustratesComesSecond(field: String) {
        let list = ReadList(#"[{"\#(field)":"http://x.test/p","baseUrl":"http://x.test/1","mime":"image/png"}]"#.utf8)
        #expect(list.addresses == ["http://x.test/1"])
        #expect(list.notices.joined().contains("could as well be \(field)"))
    }
}
