import Catalog
import Formats
import Foundation
import Terminal

/// Every list format, and the search over what it gives.
enum ListFuzzing {
    private static let address: String = "http://x.test/a%20b.jpg"
    private static let lines: String = "# c\nné\t\(address)\r\ndata:image/png;base64,AA\n"
    /// More rows find nothing new, and slow the fuzzer.
    private static let rowsChecked: Int = 50
    private static let columnsChecked: Int = 4

    static func seeds() throws -> [[UInt8]] {
        let table = "sep=;\ntitle;thumb;url;n\n\"a\"\"\nb\";s.png;\(address);-1.234,5e1\n"
        let tableWithTitle = "My list\n\na,\(address)\nb,\(address)\n"
        let json = #"{"d":{"items":[{"name":"\u00e9\ud83d","urls":{"full":"\#(address)"},"t":[1,null]}]}}"#
        let jsonLines = "{\"url\":\"\(address)\"}\n[\"\(address)\"]\n"
        let propertyList = """
            <?xml version='1.0'?><plist><dict><key>a&amp;&#x41;</key>\
            <string><![CDATA[\(address)]]></string><!-- c --></dict></plist>
            """
        let feed = """
            <rss><item><title>a&eacute;</title><media:group><media:content url='\(address)' width='9'/>\
            <media:thumbnail url='s.png'/></media:group></item></rss>
            """
        let page = """
            <html><meta charset=latin1><base href='http://x.test/'>\
            <a href='a.jpg'><img alt=a srcset='s.jpg 1x, l.jpg 2x'></a>
            """
        let records = """
            <l xml:base='a/'><r><n>a&nbsp;&</n><i size='large'>\(address)</i></r>\
            <r><f name='n'>b</f><f name='i'>b.png</f><r k='1'/></r></l>
            """
        let markdown =
            "# A\n\n[![a &amp;](s.png 't')][l] <img src=b.png>\n\n|a|b|\n|---|---|\n|c| \(address) |\n\n[l]: l.png\n"
        let commas = "\(address)?r=1,2;a\r\(address)?r=3,4&b=c;d\r"
        let labelledPaths = "a b/1.jpg#0 7\n2.png A, b.\n"
        let texts = [
            lines, table, tableWithTitle, json, jsonLines, propertyList, feed, page, records, markdown, commas,
            labelledPaths,
        ]

        let binaryPropertyList = try PropertyListSerialization.data(
            fromPropertyList: [["é": address]], format: .binary, options: 0)
        let byteOrderMark: [UInt8] = [0xFF, 0xFE]
        let linesInUTF16 = byteOrderMark + lines.utf8.flatMap { [$0, 0] }
        return texts.map { Array($0.utf8) } + [Array(binaryPropertyList), linesInUTF16]
    }

    static func check(_ bytes: [UInt8]) throws {
        let table = rows(in: bytes)
        _ = try Query("é A").matches(in: table) {}
        for column in table.columns(inFirst: rowsChecked).prefix(columnsChecked) {
            try checkSorting(of: table, by: column)
        }
        for index in 0..<min(table.count, rowsChecked) {
            let row = table[index]
            let texts = [row.name, row.address] + table.fields(at: index).map(\.value)
            let shown = StyledText(texts.joined()).string
            try require(shown.unicodeScalars.allSatisfy { $0 >= " " }, "no control character gets onto the screen")
            var plainTexts = [row.address, row.name]
            table.showPlainTexts(at: index) { plainTexts = [$0.text, $1.text] }
            try require(plainTexts == [row.address, row.name], "the short cut to a row's texts gives the same ones")
        }
    }

    /// A name can come from a list too, by completion.
    private static func checkSorting(of table: RowTable, by column: Column) throws {
        let name = SQLToken.spelling(of: FieldRef.listed(column).name)
        let question = Question(condition: "\(name) is \(name)", sort: SortKey(FieldRef.listed(column).name))
        // An empty name means no sort.
        guard question.sort != nil, let inquiry = try? Inquiry(question, about: table, hasEnded: true) else { return }
        let end = try inquiry.judge(NumberedRows(table), from: 0) {}.end
        let sorted = try inquiry.sortedMatches {} ?? []
        try require(sorted.sorted() == Array(0..<UInt32(end)), "a sort gives every row once")
    }

    /// As many as could be read before the list broke.
    static func rows(in bytes: [UInt8]) -> RowTable {
        var table = RowTable()
        try? ListReader().read(bytes: bytes, chunk: chunkSize(for: bytes)) { update in
            if case .rows(let batch) = update { table.append(batch) }
        }
        return table
    }

    /// One input in three arrives in about fifty small pieces, as it might from a pipe.
    private static func chunkSize(for bytes: [UInt8]) -> Int {
        let arrivesInPieces = bytes.count.isMultiple(of: 3)
        return arrivesInPieces ? 5 + bytes.count / 50 : 65_536
    }
}
