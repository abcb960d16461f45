import Catalog
import Testing

/// Addresses have commas, semicolons and bars of their own.
struct DelimiterTests {
    /// Three lines, with `@` for the number and `*` for a label.
    private func lines(_ pattern: String) -> [String] {
        zip(["1", "2", "3"], ["cat", "dog", "fox"]).map { pattern.replacing("@", with: $0).replacing("*", with: $1) }
    }

    private func read(_ pattern: String, under header: String = "") -> ReadList {
        ReadList((header + lines(pattern).map { $0 + "\n" }.joined()).utf8)
    }

    @Test(
        arguments: [
            "p@.jpg?resize=300,200&ssl=1", "p@.png?view/w/50|slim", "p@.jpg?w=80&amp;s=abc@", "p@.jpg?fit=300,@00",
            "p@.jpg?auto=format,compress", "p@.jpg?x=image/resize,w_@00", "p@.jpg?crop=0,0,@0,@0", "p@.jpg?tags=*,*",
            "p@.jpg;jsessionid=A@", "p@.jpg#xywh=1,2,3,@", "w_300,h_@/p.jpg", "@.jpg/full/300,/0/default.jpg",
            "map?markers=color:red|52.@,4.@", "Smith, J@.jpg", "320/paris,*", "p@.jpg,qw=300.ic.jpg",
            "join?files=a@.jpg,b@.jpg", "get?path=@/full/400,/0/default.jpg",
        ], ["", "url\n"])
    func anAddressKeepsItsOwnDelimiters(path: String, header: String) {
        let address = "https://x.test/" + path
        #expect(read(address, under: header).addresses == lines(address))
    }

    @Test(arguments: [
        ("p@.jpg", ",*"), ("p@.jpg", ",https://x.test/t@.jpg"), ("p@.jpg", ";0.@"), ("p@.jpg", "|@"),
        ("p@.jpg", ",cat"), ("p@.jpg?w=80", ",*"), ("p@.jpg?w=80", ",@"), ("p@.jpg?w=80", ";0.@"),
        ("p@.jpg?w=80", ", cat"), ("id/@", ",https://x.test/id/1@"), ("id/@", ";0.@"), ("w_1,h_2/p@.jpg", ",*"),
        ("p@.jpg?r=1,2", ";*"), ("p@.jpg?w=80", ",*.jpg"), ("p@.jpg?w=80", ";out/*.jpg"), ("p@.jpg?w=80", "|img_@.jpg"),
        ("p.jpg?w=80", ",*"), ("p@/full/400,/0/default.jpg", ",*"), ("p@/0,0,50,50/!20,20/0/default.jpg", ",*"),
    ])
    func whatFollowsAnAddressIsAnotherColumn(path: String, rest: String) {
        let address = "https://x.test/" + path
        #expect(read(address + rest).addresses == lines(address))
    }

    @Test(arguments: [
        ("", "*,", "p@.jpg?resize=300,200&ssl=1", ""), ("", "* ", "w_1,h_2/p@.jpg", ""),
        ("name,url\n", "*,", "w_1,h_2/p@.jpg", ""), ("url,name\n", "", "p@.jpg?resize=300,200", ",*"),
        ("Titel,Bild\n", "*,", "p@.jpg?r=1,@00", ""), ("name,url,height\n", "*,", "p@.jpg?w=100", ",@00"),
    ])
    func anAddressBesideANameIsWhole(header: String, before: String, path: String, after: String) {
        let address = "https://x.test/" + path
        #expect(read(before + address + after, under: header).lines == lines("*|" + address))
    }

    @Test func oneRowWithCommasInItsAddressKeepsItsOtherCells() {
        let text = "url,name\nhttp://x.test/1.jpg,A\nhttp://x.test/2.jpg?r=3,2,B\nhttp://x.test/3.jpg,C\n"
        #expect(ReadList(text.utf8).lines[1] == "B|http://x.test/2.jpg?r=3,2")
    }

    @Test func theUserIsToldOnlyWhereEitherReadingIsLikely() {
        #expect(read("https://x.test/@.jpg?resize=300,200&ssl=1").notices == [])
        #expect(read("https://x.test/@.jpg?fit=300,@00").notices.joined().contains("lines are kept whole"))
        #expect(read("https://x.test/@.jpg?w=80,*").notices.joined().contains("--list-format text keeps them whole"))
    }

    @Test(arguments: ["https://x.test/@.jpg?w=80,*.jpg", "https://x.test/@.jpg,w_300", "*, France/@.jpg"])
    func aCutThatMayBeWrongIsRemarkedOn(pattern: String) {
        #expect(read(pattern).notices.joined().contains("lines are split there"))
    }

    @Test(arguments: [("s=b3c;1", "s=b3c"), ("w=80,a.jpg", "w=80"), ("r=300,0", "r=300,0"), ("a=b,c", "a=b,c")])
    func aLoneLineIsCutOnlyBeforeAnUnlikeValue(query: String, kept: String) {
        #expect(ReadList("https://x.test/a.jpg?\(query)\n".utf8).addresses == ["https://x.test/a.jpg?\(kept)"])
    }

    @Test func aTitleWithACommaCutsNoAddress() {
        let address = "https://x.test/p@/full/400,/0/default.jpg"
        #expect(read(address, under: "Plates, volume 1\n").addresses == lines(address))
    }

    @Test(arguments: [
        "*.jpg (1).jpg", "*.jpg copy.jpg", "scans.tif files/*.jpg", "/no/Paris, France/*.jpg", "@ */cover.jpg",
        "My Photos/scan @", "*", "d41d8cd98f00b204e9800998ecf8427@",
    ])
    func theNameOfAnAbsentFileIsWhole(path: String) {
        #expect(read(path).addresses == lines(path))
    }

    @Test(arguments: [
        ("@ ", "img/*.jpg", ""), ("d41d8cd98f00b204e9800998ecf8427@  ", "*.jpg", ""), ("", "img/*.jpg", " masks/@.png"),
        ("", "*.jpg", " *_mask.png"),
    ])
    func aKeyOrAMaskIsNoPartOfAPath(before: String, path: String, after: String) {
        #expect(read(before + path + after).addresses == lines(path))
    }

    @Test func anEqualsSignMayStandBetweenNameAndAddress() {
        #expect(read("* = https://x.test/@.jpg").lines == lines("*|https://x.test/@.jpg"))
    }

    @Test(arguments: [(" https://x.test/*.jpg", "several addresses"), ("?x=1 *", "words after a space")])
    func whatIsUnclearAfterASpaceIsRemarkedOn(rest: String, remark: String) {
        #expect(read("https://x.test/@.jpg" + rest).notices.joined().contains(remark))
    }

    @Test func anEscapedAmpersandIsRemarkedOn() {
        #expect(read("https://x.test/@.jpg?w=80&amp;s=@").notices.joined().hasPrefix("row 1 and 2 more have &amp;"))
    }

    @Test(arguments: [("n01/@.jpg", "7"), ("my pictures/@.jpg", "1 -1"), ("@.png", "A cat, asleep.")])
    func aLabelAfterAPathIsAField(path: String, label: String) {
        let list = read("\(path) \(label)")
        #expect(list.addresses == lines(path))
        #expect(list.table.fields(at: 0).map(\.value) == [lines(path)[0], label])
    }

    @Test func aSpaceInAFileNameIsNoDelimiter() {
        #expect(read("my * @.jpg").addresses == ["my cat 1.jpg", "my dog 2.jpg", "my fox 3.jpg"])
    }

    @Test(arguments: ["\t", ",", " "], [nil, "1"])
    func numberedCaptionsAreRowsOfTheirPicture(delimiter: String, urlField: String?) {
        let text = "Heron.jpg#0\(delimiter)A heron .\nHeron.jpg#1\(delimiter)A bird .\n"
        #expect(ReadList(text.utf8, urlField: urlField).lines == ["A heron .|Heron.jpg", "A bird .|Heron.jpg"])
    }

    @Test func aFirstRowLikeTheOthersIsNoHeader() {
        #expect(ReadList("img1\tA heron\nimg2\tAn otter\n".utf8, urlField: "1").addresses == ["img1", "img2"])
    }

    @Test func aRowThatSaysImageIsNoHeader() {
        let text = "name,kind,url\nHeron,image,\nOtter,image,http://x.test/2.jpg\n"
        #expect(ReadList(text.utf8).lines == ["Heron|", "Otter|http://x.test/2.jpg"])
    }

    @Test func aTableWithoutAddressesNamesItsFields() {
        let list = ReadList("photo_uuid\tphoto_id\textension\naa-1\t351\tjpg\naa-2\t352\tjpg\n".utf8)
        #expect(list.fails(saying: "no field holds"))
        #expect(list.fails(saying: "photo_uuid, photo_id, extension"))
    }

    @Test func aPaddedTitleIsNoRow() {
        #expect(read("*,https://x.test/@.jpg,@", under: "Report 7,,\n,,\n").lines == lines("*|https://x.test/@.jpg"))
    }

    @Test func aFirstCellWithMarkupIsNoXML() {
        #expect(read("<b>*</b>,https://x.test/@.jpg").addresses == lines("https://x.test/@.jpg"))
    }
}
