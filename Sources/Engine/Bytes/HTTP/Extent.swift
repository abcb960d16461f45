import Networking
import Support

/// How much of its file a reply's body is. The status alone does not say: some servers send a part with a 200.
enum Extent: Equatable {
    case whole
    /// As in `Content-Range: bytes 100-499/500`. It may stop short of the total.
    case part(start: Int, total: Int)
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
        let numbers = text.split { !$0.isNumber }
        guard numbers.count == 3, let start = Int(numbers[0]), let last = Int(numbers[1]), let total = Int(numbers[2])
        else {
            self = .unusablePart
            return
        }
        self = Self.judge(response, start: start, last: last, total: total)
    }

    private static func judge(_ response: Response, start: Int, last: Int, total: Int) -> Extent {
        if response.isCompressed {
            // Its offsets count the packed bytes.
            return start == 0 && last >= total - 1 ? .whole : .unusablePart
        }
        guard let length = response.length else { return .part(start: start, total: total) }
        // Some servers repeat the range that was asked for, over the whole file.
        if length == total { return .whole }
        return length <= total - start ? .part(start: start, total: total) : .unusablePart
    }
}
