import Demo
import Fixtures
import Harness
import Networking
import Support
import Testing

@testable import Bytes

struct ByteStreamTests {
    static let list = Array("abcdef".utf8)

    /// All that a reader gets, with any failure after a bar.
    static func read(from server: LoopbackServer, settings: NetworkSettings = .direct) throws -> String {
        let stream = try ByteStream(WebAddress(server.url("/list")), settings: settings)
        var text = ""
        do {
            while case let bytes = try stream.read(), !bytes.isEmpty { text += String(utf8: bytes) }
        } catch {
            text += "|\(error)"
        }
        return text
    }

    /// Cuts off the list after three bytes, and gives `rest` to a request for a range.
    static func breakingServer(tag: String, rest: Reply) throws -> LoopbackServer {
        try LoopbackServer { visit in
            guard visit.headers["range"] == nil else { return rest }
            return Reply(headers: ["ETag": tag], body: list, fault: .close(after: 3))
        }
    }

    @Test func aStreamKnowsWhereTheRedirectsLed() throws {
        let server = try LoopbackServer { visit in
            visit.path == "/list" ? Reply(302, headers: ["Location": "/new/list"]) : Reply(body: Self.list)
        }
        let stream = try ByteStream(WebAddress(server.url("/list")), settings: .direct)
        #expect(try stream.read() == Self.list)
        #expect(stream.address.text == server.url("/new/list"))
    }

    @Test func aBusyServerGetsThreeRetries() throws {
        let server = try LoopbackServer { _ in Reply(503, headers: ["Retry-After": "0"]) }
        #expect(try Self.read(from: server) == "|HTTP 503")
        #expect(server.visits.count == 4)
    }

    @Test func aListThatBreaksOffIsResumed() throws {
        let rest = Reply(206, headers: ["Content-Range": "bytes 3-5/6"], body: Array("def".utf8))
        #expect(try Self.read(from: Self.breakingServer(tag: "\"1\"", rest: rest)) == "abcdef")
    }

    /// Cuts off its first reply after three bytes, with no validator, and gives `later` from then on.
    static func server(after later: Reply) throws -> LoopbackServer {
        let visitCount = Locked(0)
        return try LoopbackServer { _ in
            visitCount.withLock { $0 += 1 }
            return visitCount.current == 1 ? Reply(body: list, fault: .close(after: 3)) : later
        }
    }

    @Test func noByteIsDeliveredTwiceWhenAListHasToStartAgain() throws {
        #expect(try Self.read(from: Self.server(after: Reply(body: Self.list))) == "abcdef")
        #expect(try Self.read(from: Self.breakingServer(tag: "\"1\"", rest: Reply(body: Self.list))) == "abcdef")
    }

    @Test(arguments: ["aXcdef", "ab", ""]) func twoVersionsOfAListAreNeverJoined(later: String) throws {
        let server = try Self.server(after: Reply(body: Array(later.utf8)))
        #expect(try Self.read(from: server) == "abc|the reply was cut off, and the list has changed since; try again")
    }

    @Test func aRetryThatFailsDoesNotHideTheBreak() throws {
        let server = try Self.server(after: Reply(403))
        #expect(try Self.read(from: server) == "abc|the reply was cut off; on trying again: HTTP 403")
    }

    @Test(arguments: [200, 206]) func aPartThatNobodyAskedForIsAnError(status: Int) throws {
        let server = try LoopbackServer { _ in
            Reply(status, headers: ["Content-Range": "bytes 0-2/6"], body: Array("abc".utf8))
        }
        #expect(try Self.read(from: server) == "abc|the reply was cut off: the server sent only a part of the file")
    }

    @Test(arguments: [200, 206]) func aListOfUnknownTotalIsNotTakenForWhole(status: Int) throws {
        let server = try LoopbackServer { _ in
            Reply(status, headers: ["Content-Range": "bytes 0-2/*"], body: Array("abc".utf8))
        }
        #expect(try Self.read(from: server) == "|the reply was cut off: the server sent only a part of the file")
    }

    @Test(arguments: [200, 206]) func aListThatComesInPartsIsPutTogether(status: Int) throws {
        let server = try LoopbackServer { visit in
            let start = Int(visit.headers["range", default: "0"].filter(\.isNumber)) ?? 0
            let headers = ["ETag": "\"1\"", "Content-Range": "bytes \(start)-\(start)/6"]
            return Reply(status, headers: headers, body: [Self.list[start]])
        }
        #expect(try Self.read(from: server) == "abcdef")
    }

    @Test func aPartThatTheUserAskedForIsReadAsItIs() throws {
        let server = try LoopbackServer { Reply.file(Self.list, tag: "1", for: $0) }
        var settings = NetworkSettings.direct
        settings.privateHeaders.lines = ["range: bytes=1-2"]
        settings.privateHeaders.hosts = ["*"]
        #expect(try Self.read(from: server, settings: settings) == "bc")
    }

    @Test func theDownloadWaitsForItsReaderAndHangsUpWhenThatLeaves() throws {
        let size = 64_000_000
        let server = try LoopbackServer { _ in Reply(body: Array(repeating: 0, count: size)) }
        let pacer = try LoopbackServer { _ in Reply(body: Array(repeating: 0, count: size)) }
        var stream: ByteStream? = try ByteStream(WebAddress(server.url("/")), settings: .direct)
        _ = try stream?.read()
        // In the time that it takes to read as much twice, a download that did not wait would end.
        for _ in 1...2 {
            let other = try ByteStream(WebAddress(pacer.url("/")), settings: .direct)
            while try !other.read().isEmpty {}
        }
        #expect(server.visits.map(\.isOpen) == [true])
        stream = nil
        try waitUntil("it hangs up") { server.visits[0].completed != nil || server.visits[0].hungUp != nil }
        #expect(server.bytesSent < size)
    }
}
