import Support

/// A row of the long lists: a caption and an address.
struct Record {
    static let million: Int = 1_000_000
    private static let words: [String] = [
        "grey", "old", "quiet", "harbour", "bridge", "river", "mountain", "at", "dawn", "dusk", "winter", "with",
        "boats", "field", "tower",
    ]
    private static let wordsInName: Int = 5

    let name: String
    let url: String

    /// One in a thousand is a heron. No picture is ever fetched: port 1 refuses.
    static func generate(count: Int) -> [Record] {
        var random = SeededRandom(seed: 1)
        var records: [Record] = []
        for number in 1...count {
            var caption: [String] = []
            for _ in 0..<wordsInName { caption.append(random.pick(words)) }
            if number.isMultiple(of: 1000) { caption.append("heron") }
            let url = "http://127.0.0.1:1/photos/\(number - 1).jpg"
            records.append(Record(name: caption.joined(separator: " "), url: url))
        }
        return records
    }

    var line: String { "\(name)\t\(url)" }
}
