import Networking

// What is asked for. A `limit` is how many of the file's bytes should be here once the reply has ended.
extension Fetch {
    /// Asks for the rest where that is safe, and otherwise from the start.
    mutating func askForFile(upTo limit: Int? = nil) -> Request {
        if state == .betweenParts, canResume, let route = latestReply?.response.route {
            state = .askedToResume
            return request(along: route, upTo: limit)
        }
        if canResume {
            state = .askedForRest
        } else if limit != nil, trustsRanges, part.count == 0 {
            state = .askedForStart
        } else {
            // Bytes that cannot be added to are replaced once, and not part by part.
            state = .askedForWhole
        }
        return request(along: Route(address), upTo: limit)
    }

    mutating func askWhetherChanged() -> Request {
        state = .askedWhetherChanged
        return request(along: Route(address))
    }

    /// What `askForFile` will give if the present reply ends as promised. Nil unless that is a further part.
    func foreseeRequest(upTo limit: Int) -> Request? {
        guard isReceiving, canResume, let end = endOfPart else { return nil }
        var future = self
        future.part.count = end
        future.state = .betweenParts
        return future.askForFile(upTo: limit)
    }

    /// The one that the state names.
    mutating func request(along route: Route, upTo limit: Int? = nil, delay: Request.Delay = .immediate) -> Request {
        askedPart = nil
        if asksForRange, let limit, limit > part.count { askedPart = part.count..<limit }
        return Request(along: route, condition: condition, acceptsCompression: acceptsCompression, delay: delay)
    }

    var canResume: Bool { trustsRanges && resumeHeaders != nil }
    var asksForRest: Bool { state == .askedForRest || state == .askedToResume }
    var asksForRange: Bool { asksForRest || state == .askedForStart }
    var startOfRest: Int { overlap.start(ofRestAfter: part) ?? part.count }

    /// Where the reply that is awaited or arriving will end. Nil unless it was asked to stop somewhere, and may yet.
    var endOfPart: Int? {
        guard let limit = askedPart?.upperBound else { return nil }
        guard isReceiving, let latestReply else { return limit }
        guard let total = part.total else { return nil }
        let end = min(limit, total)
        // A server may ignore the range, or its end.
        let stopsThere: Bool
        if let length = latestReply.response.length {
            stopsThere = length == end - latestReply.start
        } else {
            stopsThere = latestReply.response.status == Status.partialContent
        }
        return stopsThere ? end : nil
    }

    private var resumeHeaders: [String]? {
        guard let start = overlap.start(ofRestAfter: part) else {
            return part.resumeHeaders(upTo: askedPart?.upperBound)
        }
        return [rangeHeader(from: start)]
    }

    private var condition: Request.Condition? {
        let origin = part.validators.origin
        if state == .askedForStart { return Request.Condition([rangeHeader(from: 0, upTo: askedPart?.upperBound)]) }
        if asksForRest, let lines = resumeHeaders { return Request.Condition(lines, origin: origin) }
        if state == .askedWhetherChanged, let line = part.validators.revalidationHeader {
            return Request.Condition([line], origin: origin)
        }
        return nil
    }
}

func rangeHeader(from start: Int, upTo limit: Int? = nil) -> String {
    guard let limit else { return "Range: bytes=\(start)-" }
    return "Range: bytes=\(start)-\(limit - 1)"
}
