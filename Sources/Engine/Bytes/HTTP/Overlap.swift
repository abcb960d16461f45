/// The last resort for a file that has no strong validator and is cut off every time.
///
/// Once a restart has been cut too, after the very same bytes, the file seems to stand still. The rest is then asked
/// for from a little before the end of what is here, and those bytes have to come again just as they were.
struct Overlap {
    private enum Stage {
        case unused
        case watchingFirstTry
        case watchingRestart(after: CutReply)
        /// The restart has brought all that the try before it did.
        case repeated
        /// Replies are expected to break off after about this many bytes.
        case resuming(replyLength: Int)
    }

    private struct CutReply {
        let bytes: FileStart
        let total: Int?
    }

    /// More than any likely run of bytes that two versions share by chance, and cheap to fetch twice.
    private static let longest: Int = 16_384
    /// An overlap is at most a quarter of a reply, or a server that cuts every reply would send little else.
    private static let replyDivisor: Int = 4

    private var stage: Stage = .unused
    private var lastCut: CutReply?
    /// Since the file last began.
    private var received: FileStart = FileStart()
    private var lastBytes: [UInt8] = []
    /// What the present reply has yet to repeat.
    private var expected: ArraySlice<UInt8> = []

    /// Where a request for the rest starts. Nil without the evidence for one.
    func start(ofRestAfter part: FilePart) -> Int? {
        guard case .resuming(let replyLength) = stage, let total = part.total, part.isShort else { return nil }
        let share = min(replyLength, total - part.count) / Self.replyDivisor
        return part.count - min(max(share, 1), lastBytes.count)
    }

    /// A reply brings the file from its first byte.
    mutating func begin(_ part: FilePart) {
        let earlier = lastCut
        self = Overlap()
        guard part.total != nil, part.validators.strongValidator == nil else { return }
        if let earlier, earlier.total == part.total {
            stage = .watchingRestart(after: earlier)
        } else {
            stage = .watchingFirstTry
        }
    }

    /// A reply brings the rest, after this many bytes that are here already.
    mutating func expectRepeat(of count: Int) {
        expected = lastBytes.suffix(count)
    }

    /// Returns those of the bytes that are not here yet; nil if the others are of another version.
    mutating func takeNews(from bytes: [UInt8]) -> [UInt8]? {
        if case .unused = stage { return bytes }
        let repeated = bytes.prefix(expected.count)
        guard expected.starts(with: repeated) else { return nil }
        expected = expected.dropFirst(repeated.count)
        let news = repeated.isEmpty ? bytes : Array(bytes.dropFirst(repeated.count))
        compareWithEarlierTry(news)
        lastBytes = Array((lastBytes + news.suffix(Self.longest)).suffix(Self.longest))
        return news
    }

    /// The reply that began the file has broken off.
    mutating func noteCut(of part: FilePart) {
        guard received.count > 0 else { return }
        lastCut = CutReply(bytes: received, total: part.total)
        if case .repeated = stage { stage = .resuming(replyLength: received.count) }
    }

    private mutating func compareWithEarlierTry(_ bytes: [UInt8]) {
        guard case .watchingRestart(let earlier) = stage, received.count < earlier.bytes.count else {
            received.append(bytes[...])
            return
        }
        let shared = bytes.prefix(earlier.bytes.count - received.count)
        received.append(shared)
        if received == earlier.bytes { stage = .repeated }
        received.append(bytes.dropFirst(shared.count))
    }
}
