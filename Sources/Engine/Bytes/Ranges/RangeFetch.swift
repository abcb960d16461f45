import Networking
import Support

/// What a server has said of a file that is read in ranges.
struct RemoteFacts {
    /// A reply that differs in any of these is of another version.
    struct Version: Equatable {
        let size: Int
        let entityTag: String?
        let lastModified: String?

        var text: String { "\(size) \(entityTag ?? lastModified ?? "")" }

        /// A reply need not repeat a validator. Where there is a tag the date does not count, as mirrors differ in it.
        func agrees(with later: Version) -> Bool {
            guard later.size == size else { return false }
            if let entityTag, let laterTag = later.entityTag { return entityTag == laterTag }
            return lastModified == nil || later.lastModified == nil || later.lastModified == lastModified
        }
    }

    let address: WebAddress
    /// Where the redirects last led. Going straight there saves a round trip, and the Hub counts each one.
    var route: Route
    /// Nil until the first reply.
    var version: Version?
    /// Some servers sign their redirect for the one range that they were asked for, so they are told of none.
    var hidesRangeFromFirstHost: Bool

    init(_ address: WebAddress) {
        self.address = address
        route = Route(address)
        hidesRangeFromFirstHost = address.isOfHub
    }
}

/// The HTTP decisions in getting one range of a file. Like `Fetch` it is a plain value: an event goes in, and a step
/// comes out.
struct RangeFetch {
    enum Step {
        case wait
        case append(ArraySlice<UInt8>)
        /// Hang up, and send this request for what is missing.
        case send(Request)
        /// Hang up. The range is here, or as much of it as the file has.
        case finish
        case fail(any Error)
    }

    /// The first reply has shown that the file can only be read from its start.
    struct NoRanges: Error {
        let version: RemoteFacts.Version
    }

    private static let wrongPart: Failure = Failure("the server sent another part of the file than was asked for")
    private static let shortReply: Failure = Failure("the reply was cut off")

    private(set) var missing: Range<Int>
    /// Of the present reply, which may begin too early.
    private var bytesToSkip: Int = 0
    private var startOfTry: Int
    private var retries: Retries = Retries()
    private var route: Route
    private var hasAskedAfresh: Bool = false
    private var hidesRange: Bool

    init(_ range: Range<Int>, of file: RemoteFacts) {
        missing = range
        startOfTry = range.lowerBound
        route = file.route
        hidesRange = file.hidesRangeFromFirstHost && !file.route.wasRedirected
    }

    var firstRequest: Request { request(delay: .immediate) }

    mutating func take(_ event: TransferEvent, about file: inout RemoteFacts) -> Step {
        switch event {
        case .response(let response): return take(response, about: &file)
        case .body(let bytes): return take(body: bytes)
        case .heldUp: return .wait
        case .finished where missing.isEmpty: return .finish
        case .finished:
            return take(TransferFailure(cause: .brokenConnection, reason: Self.shortReply, route: route), about: &file)
        case .failed where missing.isEmpty: return .finish
        case .failed(let failure): return take(failure, about: &file)
        }
    }

    private func request(delay: Request.Delay) -> Request {
        let header = rangeHeader(from: missing.lowerBound, upTo: missing.upperBound)
        let condition = Request.Condition([header], skipsFirstHost: hidesRange)
        return Request(along: route, condition: condition, acceptsCompression: false, delay: delay)
    }

    private mutating func take(_ response: Response, about file: inout RemoteFacts) -> Step {
        route = response.route
        if hidesRange, !route.hasLeftFirstHost {
            // It has the file itself after all.
            hidesRange = false
            file.hidesRangeFromFirstHost = false
            return .send(firstRequest)
        }
        let place = Self.place(of: response)
        let version = RemoteFacts.Version(
            size: place?.size ?? 0, entityTag: response.headers[.entityTag],
            lastModified: response.headers[.lastModified])
        guard let (start, size) = place, start <= missing.lowerBound else {
            if file.version == nil { return .fail(NoRanges(version: version)) }
            return .fail(response.status == Status.rangeNotSatisfiable ? Failure.fileChanged : Self.wrongPart)
        }
        let ignoredRange = Extent(of: response) == .whole && size > missing.upperBound
        if file.version == nil, ignoredRange { return .fail(NoRanges(version: version)) }

        guard file.version?.agrees(with: version) ?? true else { return .fail(Failure.fileChanged) }
        if file.version == nil { file.version = version }
        file.route = route
        missing = missing.clamped(to: 0..<size)
        bytesToSkip = missing.lowerBound - start
        return .wait
    }

    /// Where in its file a reply's body starts, and the size of that file.
    private static func place(of response: Response) -> (start: Int, size: Int)? {
        guard Status.successes.contains(response.status) else { return nil }
        switch Extent(of: response) {
        case .part(let start, let total): return (start, total)
        case .whole: return response.length.map { (0, $0) }
        case .startOfUnknownTotal, .mislabelled, .unusablePart: return nil
        }
    }

    private mutating func take(body bytes: [UInt8]) -> Step {
        // A reply that ends where it should keeps its connection. One that goes on is hung up on.
        if missing.isEmpty { return .finish }
        let news = bytes.dropFirst(bytesToSkip).prefix(missing.count)
        bytesToSkip = max(0, bytesToSkip - bytes.count)
        missing = missing.dropFirst(news.count)
        return .append(news)
    }

    private mutating func take(_ failure: TransferFailure, about file: inout RemoteFacts) -> Step {
        if case .refused = failure.cause, !failure.cause.isPassing, route.wasRedirected, !hasAskedAfresh {
            // A signed address has run out, or was for one range. The redirects give a new one.
            hasAskedAfresh = true
            route = Route(file.address)
            hidesRange = true
            return .send(firstRequest)
        }
        let gain = startOfTry..<missing.lowerBound
        startOfTry = missing.lowerBound
        switch retries.decide(after: failure, gain: gain) {
        case .goOn: return .send(firstRequest)
        case .retry(let delay, _): return .send(request(delay: delay))
        case .giveUp(let reason): return .fail(reason)
        }
    }
}
