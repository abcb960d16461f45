import Networking
import Support

/// How much of its file a reply's body is. The status alone does not say: some servers send a part with a 200.
enum Extent: Equatable {
    case whole
    /// As in `Content-Range: bytes 100-499/500`. It may stop short of the total.
    case part(start: Int, total: Int)
    /// As in `bytes 0-499/*`: it begins the file, and nothing says whether it ends it.
    case startOfUnknownTotal
    /// A 200 whose range is not as long as its body, as when a proxy has changed the body and kept the header.
    case mislabelled
    /// A part that cannot be put in its place, or of which nobody can tell whether more follows.
    case unusablePart

    init(of response: Response) {
        let isPartial = response.status == Status.partialContent
        let text = response.headers[.contentRange] ?? ""
        // With a 200, APIs count their records in this header, as in `items 0-24/319`.
        let namesBytes = text.lowercased().hasPrefix("bytes") && text.contains("-")
        guard isPartial || namesBytes else {
            self = .whole
            return
        }
        guard let range = ContentRange(text) else {
            self = .unusablePart
            return
        }
        self = Self.judge(response, by: range)
    }

    private static func judge(_ response: Response, by range: ContentRange) -> Extent {
        if let length = response.length {
            // Some servers repeat the range that was asked for, over the whole file.
            if length == range.total { return .whole }
            let fitsRange = length - 1 == range.last - range.start
            if !fitsRange, response.status != Status.partialContent { return .mislabelled }
        }
        guard let total = range.total else { return range.start == 0 ? .startOfUnknownTotal : .unusablePart }
        if response.isCompressed {
            // Its offsets count the packed bytes.
            return range.start == 0 && range.last >= total - 1 ? .whole : .unusablePart
        }
        if let length = response.length, length > total - range.start { return .unusablePart }
        return .part(start: range.start, total: total)
    }
}

private struct ContentRange {
    let start: Int
    let last: Int
    /// Nil where the server wrote `*`.
    let total: Int?

    init?(_ text: String) {
        let fields = text.split { !$0.isNumber && $0 != "*" }
        guard fields.count == 3, let start = Int(fields[0]), let last = Int(fields[1]) else { return nil }
        self.start = start
        self.last = last
        total = Int(fields[2])
        guard total != nil || fields[2] == "*" else { return nil }
    }
}
