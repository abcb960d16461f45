import Support
import Testing

@testable import Demo

struct HTTPTests {
    private func file(for visit: Visit) -> Reply {
        Reply.file(Array("abcdef".utf8), tag: "v1", for: visit)
    }

    @Test func headersAreKnownByLowerCaseNameAndTheFirstCounts() {
        let visit = Visit("/a?b", "Host:  here:80 ", "X-Twice: 1", "x-twice: 2", "no colon")
        #expect(visit.path == "/a?b")
        #expect(visit.headers == ["host": "here:80", "x-twice": "1"])
    }

    @Test(arguments: ["", "GET\r\n\r\n"])
    func aRequestWithNoPathHasAnEmptyOne(head: String) {
        #expect(Visit(head: Array(head.utf8)[...], at: 0).path == "")
    }

    @Test func aReplyIsGivenItsLength() {
        let reply = Reply(404, body: Array("no".utf8))
        #expect(String(utf8: reply.bytesToSend) == "HTTP/1.1 404 Not Found\r\nContent-Length: 2\r\n\r\nno")
    }

    @Test func anEmptyValueLeavesAHeaderOut() {
        let reply = Reply(headers: ["Content-Length": ""], body: Array("ok".utf8))
        #expect(String(utf8: reply.bytesToSend) == "HTTP/1.1 200 \r\n\r\nok")
    }

    @Test func aFaultCutsTheBodyAndNotItsLength() {
        let reply = Reply(body: Array("abcdef".utf8), fault: .close(after: 2))
        #expect(String(utf8: reply.bytesToSend) == "HTTP/1.1 200 \r\nContent-Length: 6\r\n\r\nab")
        #expect(Reply(fault: .silence).bytesToSend == [])
    }

    @Test func aFileIsSentWholeWithItsTag() {
        let reply = file(for: Visit("/"))
        #expect(reply.status == 200)
        #expect(reply.headers == ["ETag": "\"v1\""])
        #expect(String(utf8: reply.body) == "abcdef")
    }

    @Test func aFileThatTheClientHasIsNotSentAgain() {
        let reply = file(for: Visit("/", "If-None-Match: \"v1\""))
        #expect(reply.status == 304)
        #expect(reply.body == [])
        #expect(file(for: Visit("/", "If-None-Match: \"v0\"")).status == 200)
    }

    @Test func aRangeGetsTheRestOfTheFile() {
        let reply = file(for: Visit("/", "Range: bytes=4-", "If-Range: \"v1\""))
        #expect(reply.status == 206)
        #expect(reply.headers["Content-Range"] == "bytes 4-5/6")
        #expect(String(utf8: reply.body) == "ef")
    }

    @Test(arguments: [("0-1", "bytes 0-1/6", "ab"), ("4-99", "bytes 4-5/6", "ef")])
    func aRangeWithAnEndStopsThere(range: String, place: String, body: String) {
        let reply = file(for: Visit("/", "Range: bytes=\(range)"))
        #expect(reply.headers["Content-Range"] == place)
        #expect(String(utf8: reply.body) == body)
    }

    @Test func aRangeOfAnotherVersionGetsTheWholeFile() {
        let reply = file(for: Visit("/", "Range: bytes=4-", "If-Range: \"v0\""))
        #expect(reply.status == 200)
        #expect(String(utf8: reply.body) == "abcdef")
    }

    @Test func aRangeBeyondTheEndIsRefused() {
        #expect(file(for: Visit("/", "Range: bytes=6-")).status == 416)
    }
}
