import Catalog
import Formats
import Marks

/// A marks file, read against a list of two rows.
enum MarksFuzzing {
    static func seeds() -> [[UInt8]] {
        let file = "inview-marks 1\n+\t2\thttp://a/1\t1\n+\t9\thttp://a/2\tb\n-\t3\tx\ty\n@\t1\thttp://a/2\t2\n"
        let withDetails = "inview-marks 2\n+\t7\thttp://a/1\t1\t1\n+\t1\thttp://a/2\t2\t2\t9f\n"
        let withLabels = "inview-marks 3\n+\t1\thttp://a/1\t1\t\t\tkeep\n?\twhere=a%25\tsort=b:desc\tseed=1\n"
        return [Array(file.utf8), Array(withDetails.utf8), Array(withLabels.utf8)]
    }

    static func check(_ bytes: [UInt8]) throws {
        for address in try markedAddresses(in: bytes) {
            try require(bytes.firstRange(of: address.utf8) != nil, "only a row whose address is named gets a mark")
        }
    }

    /// None if the file is refused.
    static func markedAddresses(in bytes: [UInt8]) throws -> [String] {
        var table = RowTable()
        try ListReader().read(bytes: Array("http://a/1\nhttp://a/2\n".utf8)) { update in
            if case .rows(let batch) = update { table.append(batch) }
        }
        guard let marks = try? MarkedRows(in: table, isWhole: true, accordingTo: bytes) else { return [] }
        return marks.marks.rows.map { table[$0].address }
    }
}
