import Catalog
import Formats
import Foundation
import Testing

struct EncodingTests {
    private static let address = "http://x.test/1.jpg"
    /// "Мир" in Windows-1251.
    private static let cyrillic: [UInt8] = [0xCC, 0xE8, 0xF0]
    /// "“ë”" in Windows-1252.
    private static let western: [UInt8] = [0x93, 0xEB, 0x94]

    private func line(named name: [UInt8]) -> [UInt8] {
        name + "\t\(Self.address)\n".utf8
    }

    private func page(head: String, name: [UInt8]) -> [UInt8] {
        Array("\(head)<img alt='".utf8) + name + "' src='\(Self.address)'><img alt='last' src='2.jpg'>".utf8
    }

    private func feed(declaring encoding: String, name: [UInt8]) -> [UInt8] {
        let start = "<?xml version='1.0' encoding='\(encoding)'?><rss><item><title>"
        return Array(start.utf8) + name + "</title><enclosure url='\(Self.address)'/></item></rss>".utf8
    }

    private func names(_ bytes: some Sequence<UInt8>, chunk: Int = 1 << 18) -> [String] {
        ReadList(bytes, chunk: chunk).rows.map(\.name)
    }

    @Test(arguments: [String.Encoding.utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian, .utf32BigEndian])
    func wideTextIsReadEvenAByteAtATime(encoding: String.Encoding) throws {
        let bytes = try #require("\u{FEFF}Zoë 🦆\t\(Self.address)\n".data(using: encoding))
        #expect(names(bytes, chunk: 1) == ["Zoë 🦆"])
    }

    @Test func wideTextThatStopsInsideACharacterIsCutOff() throws {
        let bytes = try #require("\u{FEFF}\(Self.address)\n\(Self.address)\n".data(using: .utf16LittleEndian))
        #expect(ReadList(bytes.dropLast()).failure == "list: the UTF-16 text is cut off")
    }

    @Test func halfASurrogatePairIsReplaced() throws {
        let rest = try #require("b\t\(Self.address)\n".data(using: .utf16LittleEndian))
        #expect(names([0xFF, 0xFE, 0x61, 0, 0x00, 0xD8] + rest) == ["a\u{FFFD}b"])
    }

    @Test func aWindows1252FieldIsReadHoweverLateItComes() {
        let early = repeatElement(line(named: Array("Zoë".utf8)), count: 2000).joined()
        let found = names(early + line(named: Self.western), chunk: 1000)
        #expect(found.first == "Zoë")
        #expect(found.last == "“ë”")
    }

    @Test func aByteThatWindows1252LeavesUnusedIsKept() {
        #expect(names(line(named: [0x80, 0x81, 0x9F])) == ["€\u{81}Ÿ"])
    }

    @Test func aWindows1252FieldIsFoundByASearch() throws {
        let table = ReadList(line(named: Self.western)).table
        #expect(try Query("“e”").matches(in: table) {} == [0])
    }

    @Test func aRecordKeepsItsBytesAndItsByteOrderMark() throws {
        let written = line(named: Self.western)
        let record = try #require(ReadList([0xEF, 0xBB, 0xBF] + written).table.record(at: 0))
        #expect(record.header == [0xEF, 0xBB, 0xBF])
        #expect(Array(record.line) == written)
    }

    @Test(arguments: [
        "<html><meta charset=windows-1251>",
        "<html><meta name='type' content='text/html; charset=windows-1251'>",
        "<html><meta http-equiv='Content-Type' content='text/html; charset=windows-1251;'>",
        "<?xml version='1.0' encoding='windows-1251'?><html>",
    ])
    func aPageIsReadInTheEncodingThatItDeclares(head: String) {
        #expect(names(page(head: head, name: Self.cyrillic)) == ["Мир", "last"])
    }

    @Test func aFeedIsReadInTheEncodingThatItDeclares() {
        #expect(names(feed(declaring: "windows-1251", name: Self.cyrillic)) == ["Мир"])
    }

    @Test func aPageThatDeclaresNothingIsUTF8OrElseWindows1252() {
        #expect(names(page(head: "<html>", name: Array("Мир".utf8))) == ["Мир", "last"])
        #expect(names(page(head: "<html>", name: Self.western)) == ["“ë”", "last"])
    }

    @Test func theBytesCountForMoreThanADeclaration() throws {
        #expect(names(feed(declaring: "windows-1251", name: Array("Мир".utf8))) == ["Мир"])
        #expect(names(feed(declaring: "UTF-8", name: Self.western)) == ["“ë”"])
    }

    @Test func latin1MeansWindows1252() {
        #expect(names(feed(declaring: "ISO-8859-1", name: Self.western)) == ["“ë”"])
    }

    @Test func aUTF16FeedIsNotConvertedTwice() throws {
        let text = String(decoding: feed(declaring: "UTF-16", name: Array("Heron".utf8)), as: UTF8.self)
        #expect(names(try #require(text.data(using: .utf16))) == ["Heron"])
    }

    @Test func aByteThatDoesNotFitCostsOneCharacterAndNoRows() {
        let bytes = page(head: "<html><meta charset=windows-1251>", name: Self.cyrillic + [0x98])
        #expect(names(bytes) == ["Мир\u{FFFD}", "last"])
    }

    @Test func anUnknownEncodingIsNamed() {
        let list = ReadList(feed(declaring: "runic", name: Self.western))
        #expect(list.failure == "list: the encoding RUNIC is not known")
    }
}
