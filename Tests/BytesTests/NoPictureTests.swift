import Demo
import Fixtures
import Harness
import Support
import Testing

@testable import Bytes

/// A body whose first bytes show that it is no picture is not read any further.
final class NoPictureTests {
    static let starts = [
        ("\0\0\0\u{18}ftypisom\0\0\0\0isomavc1", "video is not supported"),
        ("\0\0\0\u{14}ftypqt  \0\0\0\0qt  ", "video is not supported"),
        ("%PDF-1.7", "PDF is not supported"),
        ("PK\u{3}\u{4}", "not a picture"),
        ("<!--" + String(repeating: " ", count: 1000) + "--><html>", "an HTML page, not a picture"),
    ]

    let store = ByteStore(network: .direct, cache: nil)

    deinit {
        store.stop()
    }

    static func file(startingWith start: String, size: Int = 100_000) -> [UInt8] {
        Array(start.utf8) + repeatElement(0, count: size)
    }

    @Test(arguments: starts) func aServerIsHungUpOn(start: String, reason: String) throws {
        let server = try LoopbackServer { _ in Reply(body: Self.file(startingWith: start), fault: .stall(after: 3000)) }
        #expect(throws: Failure(reason)) { try Listener(to: .web(server.url("/")), in: store).payload() }
        try waitUntil("it hangs up") { server.visits[0].hungUp != nil }
    }

    @Test(arguments: starts) func aLocalFileIsRefused(start: String, reason: String) throws {
        let workspace = try Workspace()
        let path = try workspace.write("a.png", Self.file(startingWith: start))
        #expect(throws: Failure(reason)) { try Listener(to: .file(path), in: store).payload() }
    }

    @Test(arguments: starts) func aStartThatCameInTwoRepliesIsJudgedAsOne(start: String, reason: String) throws {
        let server = try LoopbackServer { visit in
            var reply = Reply.file(Self.file(startingWith: start), tag: "1", for: visit)
            reply.fault = visit.headers["range"] == nil ? .close(after: 6) : .stall(after: 3000)
            return reply
        }
        #expect(throws: Failure(reason)) { try Listener(to: .web(server.url("/")), in: store).payload() }
        #expect(server.visits.count == 2)
    }

    @Test(arguments: ["\0\0\0\u{18}ftypavif\0\0\0\0mif1miaf", "\0\0\0\u{18}ftypmiaf\0\0\0\0MiHBheic"])
    func aPictureInAVideosKindOfBoxIsFetched(start: String) throws {
        let server = try LoopbackServer { _ in Reply(body: Self.file(startingWith: start)) }
        #expect(try Listener(to: .web(server.url("/")), in: store).payload().bytes.count == 100_024)
        #expect(server.visits.count == 1)
    }
}
