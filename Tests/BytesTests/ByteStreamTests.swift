import Demo
import Harness
import Networking
import Support
import Testing

@testable import Bytes

struct ByteStreamTests {
    static let list = Array("abcdef".utf8)

    /// All that a reader gets, with any failure after a bar.
    static func read(from server: LoopbackServer) throws -> String {
        let stream = try ByteStream(WebAddress(server.url("/list")), settings: .direct)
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

    @Test(arguments: [Reply(body: list), Reply(206, body: list), Reply(416), Reply(403)])
    func noByteIsDeliveredTwiceWhenTheRestIsNotToBeHad(rest: Reply) throws {
        let server = try Self.breakingServer(tag: "\"1\"", rest: rest)
        #expect(try Self.read(from: server) == "abc|the reply was cut off")
        #expect(server.visits.count == 2)
    }

    @Test func withoutAStrongTagAListThatBreaksOffIsNotAskedForAgain() throws {
        let server = try Self.breakingServer(tag: "W/\"1\"", rest: Reply(416))
        #expect(try Self.read(from: server) == "abc|the reply was cut off")
        #expect(server.visits.count == 1)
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
