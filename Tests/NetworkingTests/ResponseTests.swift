import Harness
import Platform
import Support
import Testing

@testable import Networking

struct ResponseTests {
    /// What libcurl makes of exactly these bytes from a server.
    static func receive(_ reply: [UInt8]) throws -> Recording {
        let listener = try LoopbackListener()
        let transport = Transport.direct()
        defer { transport.stop() }
        let recording = try Recording("http://127.0.0.1:\(listener.port)/", on: transport)
        var accepted: Descriptor?
        try waitUntil("it connects") {
            accepted = try listener.accept()
            return accepted != nil
        }
        let connection = try #require(accepted)
        try waitUntil("it asks") { try connection.read(upTo: 4096) != nil }
        try connection.write(reply)
        try withExtendedLifetime(connection) { try recording.waitForEnd() }
        return recording
    }

    static func response(withLines lines: [UInt8]) throws -> Response {
        let reply = Array("HTTP/1.1 200 OK\r\nContent-Length: 0\r\n".utf8) + lines + Array("\r\n\r\n".utf8)
        return try #require(try receive(reply).responses.first)
    }

    static func response(withLines lines: String...) throws -> Response {
        try response(withLines: Array(lines.joined(separator: "\r\n").utf8))
    }

    static func response(_ status: Int = 200, _ headers: [HeaderName: String]) throws -> Response {
        Response(status: status, phrase: "", headers: headers, route: Route(try WebAddress("http://a.test/")))
    }

    @Test func namesIgnoreCaseAndValuesAreTrimmed() throws {
        let response = try Self.response(withLines: "eTAG: \t \"a b\" \t", "Vary:", "Age:  ")
        #expect(response.headers == [.contentLength: "0", .entityTag: "\"a b\"", .vary: "", .age: ""])
    }

    @Test func repeatedCacheControlIsJoinedAndOfOtherHeadersTheLastCounts() throws {
        let response = try Self.response(
            withLines: "Cache-Control: no-store", "ETag: 1", "cache-control: max-age=5", "ETag: 2")
        #expect(response.headers[.cacheControl] == "no-store, max-age=5")
        #expect(response.headers[.entityTag] == "2")
    }

    @Test func aLocationThatIsNotUTF8KeepsItsBytes() throws {
        let response = try Self.response(withLines: Array("Location: /caf".utf8) + [0xE9])
        #expect(response.headers[.location] == "/caf%E9")
    }

    @Test func nothingFromAServerCanSteerATerminal() throws {
        let response = try Self.response(withLines: "ETag: a\u{1B}[2J\tb")
        #expect(response.headers[.entityTag] == "a␛[2J b")
        let refusal = try Self.receive(Array("HTTP/1.1 404 No\u{1B}[2J\r\nContent-Length: 0\r\n\r\n".utf8))
        #expect(refusal.failure?.reason == Failure("HTTP 404 No␛[2J"))
    }

    @Test func theHeadersOfAnInterimReplyAndTrailersAreLeftOut() throws {
        let interim = "HTTP/1.1 103 Early Hints\r\nETag: early\r\n\r\n"
        let real = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\nAge: 1\r\n\r\n2\r\nhi\r\n0\r\nVary: *\r\n\r\n"
        let recording = try Self.receive(Array((interim + real).utf8))
        #expect(recording.responses.map(\.status) == [200])
        #expect(recording.responses.first?.headers == [.age: "1"])
        #expect(recording.body == "hi")
    }

    @Test func aReplyThatIsNotHTTPSaysSo() throws {
        let recording = try Self.receive(Array("good morning\r\n\r\n".utf8))
        #expect(recording.failure?.reason == Failure("the reply is not HTTP"))
        #expect(recording.failure?.cause == .other)
    }

    @Test func theLengthIsKnownOnlyForAnUncompressedBody() throws {
        #expect(try Self.response(200, [.contentLength: "5", .contentEncoding: "Identity"]).length == 5)
        #expect(try Self.response(200, [.contentLength: "5", .contentEncoding: "gzip"]).length == nil)
        #expect(try Self.response(200, [.contentLength: "-5"]).length == nil)
    }

    @Test func retryAfterIsSecondsOrADateOnTheServersClock() throws {
        let later = "Thu, 01 Jan 1970 00:01:40 GMT"
        #expect(try Self.response(429, [.retryAfter: "7"]).retryAfter(now: 0) == 7)
        #expect(try Self.response(429, [.retryAfter: later]).retryAfter(now: 40) == 60)
        #expect(try Self.response(429, [.retryAfter: later]).retryAfter(now: 500) == 0)
        let dated = try Self.response(429, [.retryAfter: later, .date: "Thu, 01 Jan 1970 00:01:30 GMT"])
        #expect(dated.retryAfter(now: 500) == 10)
        #expect(try Self.response(429, [.retryAfter: "soon"]).retryAfter(now: 0) == nil)
    }

    @Test(arguments: [(301, false), (308, false), (302, true), (303, true), (307, true)])
    func aRedirectIsPermanentOrTemporaryByItsStatus(status: Int, isTemporary: Bool) throws {
        let response = try Self.response(status, [.location: "/b"])
        #expect(response.redirect == Redirect(target: "/b", isTemporary: isTemporary))
    }
}
