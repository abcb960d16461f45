import CCurl
import Support

/// The headers of a reply that the program reads.
package enum HeaderName: String, CaseIterable, Sendable {
    case age
    case bucketRegion = "x-amz-bucket-region"
    case cacheControl = "cache-control"
    case contentEncoding = "content-encoding"
    case contentLength = "content-length"
    case contentRange = "content-range"
    case date
    case entityTag = "etag"
    case expires
    case hubError = "x-error-code"
    case lastModified = "last-modified"
    case link
    case location
    case pragma
    case rateLimit = "ratelimit"
    case retryAfter = "retry-after"
    case vary
}

/// The status and headers of a reply. Its texts hold nothing that a terminal would obey.
package struct Response: Sendable {
    package let status: Int
    /// The words after the status, such as "Not Found". HTTP/2 has none.
    let phrase: String
    package let headers: [HeaderName: String]
    /// The way that the request came here.
    package let route: Route
    package internal(set) var isHTTP2: Bool = false
    package internal(set) var distance: Distance = Distance(handshake: 0)

    /// Where the redirects led.
    package var address: WebAddress { route.address }

    package var isCompressed: Bool { !compressions.isEmpty }

    /// Whether a pause stops the bytes. Over HTTP/2 libcurl would go on collecting up to 32 MB, and one piece of a
    /// compressed body may unpack to any size.
    package var canBePaused: Bool { !isHTTP2 && !isCompressed }

    /// A 304 or a 416 may name those of the file, which it does not hold.
    var compressionsOfBody: [Compression] {
        let holdsFile = Status.successes.contains(status) && headers[.contentLength] != "0"
        return holdsFile ? compressions : []
    }

    private var compressions: [Compression] {
        guard let header = headers[.contentEncoding] else { return [] }
        return Compression.named(in: header)
    }

    /// How many bytes the body will deliver, if the server says.
    package var length: Int? {
        guard !isCompressed, let text = headers[.contentLength], let length = Int(text), length >= 0 else { return nil }
        return length
    }

    package var failure: Failure {
        let words = phrase.isEmpty ? "HTTP \(status)" : "HTTP \(status) \(phrase)"
        guard let advice = route.service?.advice(after: self) else { return Failure(words, status: status) }
        return Failure("\(words); \(advice)", status: status)
    }

    /// The next page of a listing, as in `Link: <address>; rel="next"`.
    package var nextPage: String? {
        let links = headers[.link]?.split(separator: "<") ?? []
        return links.first { $0.contains("rel=\"next\"") }.map { String($0.prefix { $0 != ">" }) }
    }

    /// Whether it answers the request, and is neither a redirect nor an error.
    var isAnswer: Bool {
        Status.successes.contains(status) || status == Status.notModified || status == Status.rangeNotSatisfiable
    }

    var redirect: Redirect? {
        guard let target = headers[.location] else { return nil }
        if Status.permanentRedirects.contains(status) { return Redirect(target: target, isTemporary: false) }
        if Status.temporaryRedirects.contains(status) { return Redirect(target: target, isTemporary: true) }
        return nil
    }

    // `now` and dates are in seconds since 1970.

    func retryAfter(now: Seconds) -> Seconds? {
        seconds(in: .retryAfter) ?? secondsUntil(.retryAfter, now: now) ?? secondsUntilRateLimitEnds
    }

    /// As in `RateLimit: "api";r=0;t=55`, which the Hub sends in place of `Retry-After`.
    private var secondsUntilRateLimitEnds: Seconds? {
        let parameters = headers[.rateLimit]?.split(separator: ";").map(\.trimmed) ?? []
        guard let wait = parameters.first(where: { $0.hasPrefix("t=") }) else { return nil }
        return UInt32(wait.dropFirst("t=".count)).map(Seconds.init)
    }

    /// A header that holds a whole number of seconds.
    package func seconds(in name: HeaderName) -> Seconds? {
        guard let text = headers[name], let count = UInt32(text) else { return nil }
        return Seconds(count)
    }

    package func date(in name: HeaderName) -> Seconds? {
        guard let text = headers[name] else { return nil }
        let date = curl_getdate(text, nil)
        return date < 0 ? nil : Seconds(date)
    }

    /// The time left until a header's date. It counts by the server's clock where it can, since ours may be wrong.
    package func secondsUntil(_ name: HeaderName, now: Seconds) -> Seconds? {
        guard let end = date(in: name) else { return nil }
        let start = date(in: .date) ?? now
        return max(0, end - start)
    }
}
