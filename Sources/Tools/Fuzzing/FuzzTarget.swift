import Bytes
import Catalog
import Demo
import Formats
import Foundation
import Imaging
import Marks
import Support
import Terminal

/// A parser written here, some good input for it, and what must hold for any input. Not crashing is the first thing.
package struct FuzzTarget: Sendable {
    package static let all: [FuzzTarget] = [lists, terminal, jpeg, cache, marks]

    package let name: String
    package let seeds: @Sendable () throws -> [[UInt8]]
    package let check: @Sendable ([UInt8]) throws -> Void

    private static let lists: FuzzTarget = FuzzTarget(name: "lists") {
        let url = "http://x.test/a%20b.jpg"
        let texts = [
            "# c\nné\t\(url)\r\ndata:image/png;base64,AA\n", "sep=;\ntitle;thumb;url\n\"a\"\"\nb\";s.png;\(url)\n",
            "My list\n\na,\(url)\nb,\(url)\n",
            #"{"d":{"items":[{"name":"\u00e9\ud83d","urls":{"full":"\#(url)"},"t":[1,null]}]}}"#,
            "{\"url\":\"\(url)\"}\n[\"\(url)\"]\n",
            "<?xml version='1.0'?><plist><dict><key>a&amp;&#x41;</key><string><![CDATA[\(url)]]></string><!-- c --></dict></plist>",
            "<rss><item><title>a&eacute;</title><media:group><media:content url='\(url)' width='9'/><media:thumbnail url='s.png'/></media:group></item></rss>",
            "<html><meta charset=latin1><base href='http://x.test/'><a href='a.jpg'><img alt=a srcset='s.jpg 1x, l.jpg 2x'></a>",
        ]
        let binary = try PropertyListSerialization.data(fromPropertyList: [["é": url]], format: .binary, options: 0)
        return texts.map { Array($0.utf8) } + [Array(binary), [0xFF, 0xFE] + texts[0].utf8.flatMap { [$0, 0] }]
    } check: { bytes in
        var table = RowTable()
        try? ListReader().read(bytes: bytes, chunk: bytes.count % 3 == 0 ? 5 + bytes.count / 50 : 1 << 16) {
            if case .rows(let batch) = $0 { table.append(batch) }
        }
        _ = try Query("é A").matches(in: table) {}
        for index in 0..<min(table.count, 50) {
            let texts = [table[index].name, table[index].address] + table.fields(at: index).map(\.value)
            try require(
                StyledText(texts.joined()).string.unicodeScalars.allSatisfy { $0.value >= 0x20 },
                "no control character gets onto the screen")
        }
    }

    private static let terminal: FuzzTarget = FuzzTarget(name: "terminal") {
        [
            "jé\u{1B}[6~\u{1B}OA\u{1B}[<64;3;4M\u{1B}[200~a\u{1B}[201~",
            "\u{1B}P>|kitty(0.35)\u{1B}\\\u{1B}[6;16;8t\u{1B}[?2;0;99;99S\u{1B}[?62;4c",
        ].map { Array($0.utf8) }
    } check: { bytes in
        var (whole, split, probe) = (InputParser(), InputParser(), Probe(forcing: nil))
        let inputs = whole.feed(bytes)
        try require(
            bytes.count > 4096 || inputs == bytes.flatMap { split.feed([$0]) },
            "where reads split the input makes no difference")
        for case .reply(let reply) in inputs { probe.take(reply) }
    }

    private static let jpeg: FuzzTarget = FuzzTarget(name: "jpeg") {
        let (large, small) = (
            Bitmap(size: PixelSize(96, 64)) { x, y in Pixel(UInt8(x), UInt8(y), 9, 255) },
            Bitmap(size: PixelSize(12, 8))
        )
        return try [
            large.jpeg(progressive: true), CameraFile.adding(orientation: 6, thumbnail: small.jpeg(), to: large.jpeg()),
        ]
    } check: { bytes in
        var (whole, split, box) = (JPEGOutline(), JPEGOutline(), PixelSize(4, 4))
        whole.read(bytes)
        for count in Array(stride(from: 0, to: bytes.count, by: 1 + bytes.count / 37)) + [bytes.count] {
            split.read(Array(bytes.prefix(count)))
        }
        try require(
            whole.shortcut(toFit: box) == split.shortcut(toFit: box), "where reads split the file makes no difference")
        // Giving up early keeps a header that claims 200 megapixels from taking all the time.
        let checkpoints = Locked(0)
        _ = try? Picture(startOf: bytes, outline: whole, byteCount: nil, toFit: box) {
            checkpoints.withLock { $0 += 1 }
            if checkpoints.current > 200 { throw CancellationError() }
        }
    }

    private static let cache: FuzzTarget = FuzzTarget(name: "cache") {
        ["whole\tranges\t3\t1.5\t60.0\t\"t\"\t\tab\nabc", "part\t\t\t1e9\t0\t\tdate\t\nab"].map { Array($0.utf8) }
    } check: { bytes in
        let head = Array("inview-cache 1\n".utf8) + CacheEntry.checksum([bytes[...]])
        guard let payload = CacheEntry.payload(in: head + bytes) else { return }
        try require(!payload.isWhole || payload.total == payload.bytes.count, "a part is never taken for the whole")
        try require(CacheEntry.payload(in: head + bytes.dropLast()) == nil, "an entry that is cut off is refused")
    }

    private static let marks: FuzzTarget = FuzzTarget(name: "marks") {
        [Array("inview-marks 1\n+\t2\thttp://a/1\t1\n+\t9\thttp://a/2\tb\n-\t3\tx\ty\n@\t1\thttp://a/2\t2\n".utf8)]
    } check: { bytes in
        var table = RowTable()
        try ListReader().read(bytes: Array("http://a/1\nhttp://a/2\n".utf8)) {
            if case .rows(let batch) = $0 { table.append(batch) }
        }
        for row in (try? MarksFile.marks(in: bytes, for: table).rows) ?? RowSet() {
            try require(
                bytes.firstRange(of: table[row].address.utf8) != nil, "only a row whose address is named gets a mark")
        }
    }

    private static func require(_ condition: Bool, _ promise: String) throws {
        if !condition { throw Failure("a broken promise: \(promise)") }
    }
}
