import Demo
import Fixtures
import Harness
import Networking
import Support
import Testing

@testable import Bytes

/// A file without a strong validator, whose replies are all cut off.
struct OverlapTests {
    static let weak: [HeaderName: String] = [.entityTag: "W/\"1\"", .contentLength: "16"]
    static let now = "Mon, 01 Jan 2024 00:00:00 GMT"

    let server: Replies
    var fetch: PictureFetch

    init() throws {
        server = try Replies()
        fetch = PictureFetch(server.address)
        _ = fetch.nextRequest(for: [.whole])
    }

    func secondRetry(_ headers: [String]) -> PictureFetch.Step {
        .retry(server.request(headers, delay: .alone(0.5)), notice: "reset; trying again in 500 ms")
    }

    /// Returns the step after the second cut.
    @discardableResult
    mutating func cutTwice(then text: String = "abcdefgh", length: String = "16") -> PictureFetch.Step {
        fetch.play(server.head(200, Self.weak), server.body("abcdefgh"), server.reset)
        let head = server.head(200, [.entityTag: "W/\"1\"", .contentLength: length])
        return fetch.play(head, server.body(text), server.reset)
    }

    @Test mutating func afterTheSameBytesTwiceTheRestIsAskedForWithAnOverlap() {
        #expect(cutTwice() == secondRetry(["Range: bytes=6-"]))
        let head = server.head(206, [.contentRange: "bytes 6-15/16"])
        #expect(fetch.play(head, server.body("g"), server.body("hijklmnop"), .finished) == .done)
        #expect(fetch.text == "abcdefghijklmnop")
    }

    @Test mutating func aRestartMayGetFurtherThanTheFirstTry() {
        #expect(cutTwice(then: "abcdefghijkl") == secondRetry(["Range: bytes=11-"]))
    }

    @Test(arguments: [("Xbcdefgh", "16"), ("abcdefgh", "17"), ("abcd", "16"), ("abcdefgXij", "16")])
    mutating func aRestartThatDiffersIsNoEvidence(text: String, length: String) {
        #expect(cutTwice(then: text, length: length) == secondRetry([]))
    }

    @Test mutating func anOverlapThatDiffersIsNeverJoined() {
        cutTwice()
        let step = fetch.play(server.head(206, [.contentRange: "bytes 6-15/16"]), server.body("gXijklmnop"))
        #expect(step == .send(server.request()))
        #expect(fetch.text == "")
    }

    @Test(
        arguments: [
            [.contentRange: "bytes 6-16/17"], [.contentRange: "bytes 8-15/16"], [.contentLength: "10"],
            [.contentRange: "bytes 6-15/16", .entityTag: "W/\"2\""],
        ] as [[HeaderName: String]], [200, 206])
    mutating func aRestThatDoesNotFitIsNeverJoined(headers: [HeaderName: String], status: Int) {
        cutTwice()
        #expect(fetch.play(server.head(status, headers)) == .send(server.request()))
    }

    static func cuttingServer(of file: [UInt8], headers: [String: String]) throws -> LoopbackServer {
        try LoopbackServer { visit in
            var reply = Reply.file(file, tag: "unsent", for: visit)
            reply.headers["ETag"] = nil
            reply.headers.merge(headers) { $1 }
            reply.fault = .close(after: reply.body.count - reply.body.count * 4 / 10)
            return reply
        }
    }

    @Test(arguments: [[:], ["ETag": "W/\"1\""], ["Last-Modified": now, "Date": now]])
    func aPictureThatIsAlwaysCutArrivesWhole(headers: [String: String]) throws {
        let file = CacheEntryTests.gif + (1...50_000).flatMap { "\($0)".utf8 }
        let site = try Self.cuttingServer(of: file, headers: headers)
        let store = ByteStore(network: .direct, cache: nil)
        defer { store.stop() }
        #expect(try Listener(to: .web(site.url("/1.gif")), in: store).payload().bytes.elementsEqual(file))
    }

    @Test func aListThatIsAlwaysCutArrivesWhole() throws {
        let list = (1...500).map { "\($0).png\n" }.joined()
        #expect(try ByteStreamTests.read(from: Self.cuttingServer(of: Array(list.utf8), headers: [:])) == list)
    }

    @Test func aServerThatCutsAndIgnoresRangesIsGivenUp() throws {
        let site = try LoopbackServer { _ in Reply(body: Array("abcdef".utf8), fault: .close(after: 3)) }
        #expect(try ByteStreamTests.read(from: site) == "abc|the reply was cut off")
        #expect(site.visits.count == 4)
    }
}
