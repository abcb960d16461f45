import Networking
import Support
import Testing

@testable import Bytes

struct RetryTests {
    static let rest = ["Range: bytes=3-", "If-Range: \"1\""]

    let server: Replies
    var fetch: PictureFetch

    init() throws {
        server = try Replies()
        fetch = PictureFetch(server.address)
        _ = fetch.nextRequest(for: [.whole])
    }

    func retry(_ headers: [String] = [], _ delay: Request.Delay, _ notice: String) -> PictureFetch.Step {
        .retry(server.request(headers, delay: delay), notice: notice)
    }

    mutating func receiveHalf(tag: String = "\"1\"") {
        fetch.play(server.head(200, [.entityTag: tag, .contentLength: "6"]), server.body("abc"))
    }

    @Test mutating func aBrokenConnectionGetsThreeRetriesWithBackOff() {
        #expect(fetch.play(server.reset) == retry([], .alone(0.25), "reset; trying again in 250 ms"))
        #expect(fetch.play(server.reset) == retry([], .alone(0.5), "reset; trying again in 500 ms"))
        #expect(fetch.play(server.reset) == retry([], .alone(1), "reset; trying again in 1 s"))
        #expect(fetch.play(server.reset) == .failed(Failure("reset")))
    }

    @Test mutating func aBusyServerMakesTheWholeHostWait() {
        let first = fetch.play(server.refusal(503))
        #expect(first == retry([], .withWholeHost(0.25), "HTTP 503; trying again in 250 ms"))
        let second = fetch.play(server.refusal(429, retryAfter: 120))
        #expect(second == retry([], .withWholeHost(120), "HTTP 429; trying again in 120 s"))
    }

    @Test mutating func aWaitOfOverTwoMinutesFailsInstead() {
        let step = fetch.play(server.refusal(429, retryAfter: 121))
        #expect(step == .failed(Failure("HTTP 429; the server asks for a wait of 121 s")))
    }

    @Test(
        arguments: [.refused(status: 500, retryAfter: 1), .timedOut, .unreachable, .badRedirect, .other]
            as [TransferFailure.Cause])
    mutating func nothingElseIsRetried(cause: TransferFailure.Cause) {
        #expect(fetch.play(server.failure(cause, "no")) == .failed(Failure("no")))
    }

    /// The next byte of a file of this size, in a reply that then breaks.
    mutating func receiveOneByte(of total: Int) -> PictureFetch.Step {
        let range = "bytes \(fetch.payload.bytes.count)-\(total - 1)/\(total)"
        return fetch.play(server.head(206, [.contentRange: range]), server.body("x"), server.reset)
    }

    @Test mutating func aRetryResumesAtOnceWhereTheReplyBrokeOff() {
        receiveHalf()
        #expect(fetch.play(server.reset) == .send(server.request(Self.rest)))
        #expect(receiveOneByte(of: 6) == .send(server.request(["Range: bytes=4-", "If-Range: \"1\""])))
        #expect(fetch.play(server.head(206, [.contentRange: "bytes 4-5/6"]), server.body("ef"), .finished) == .done)
        #expect(fetch.text == "abcxef")
    }

    @Test mutating func headwayGivesTheRetriesBack() {
        receiveHalf()
        let third = fetch.play(server.reset, server.reset, server.reset, server.reset)
        #expect(third == retry(Self.rest, .alone(1), "reset; trying again in 1 s"))
        _ = receiveOneByte(of: 6)
        let laterRest = ["Range: bytes=4-", "If-Range: \"1\""]
        #expect(fetch.play(server.reset) == retry(laterRest, .alone(0.25), "reset; trying again in 250 ms"))
    }

    @Test mutating func aServerThatGivesOneByteAtATimeMeetsALimit() {
        fetch.play(server.head(200, [.entityTag: "\"1\""]), server.body("GIF89a"), server.reset)
        for _ in 1...999 { _ = receiveOneByte(of: 5000) }
        let limit = Failure("reset; over the limit of 1,000 replies of under 1,000 bytes")
        #expect(receiveOneByte(of: 5000) == .failed(limit))
    }

    @Test mutating func aFileThatChangesWithEveryTryIsGivenUp() {
        var steps: [PictureFetch.Step] = []
        for version in 1...5 {
            let body = server.body(String(repeating: "\(version)", count: version))
            steps.append(fetch.play(server.head(200, [.entityTag: "\"\(version)\""]), body, server.reset))
        }
        #expect(steps.firstIndex(of: .failed(Failure("reset"))) == 4)
        #expect(fetch.text == "55555")
    }

    @Test mutating func aSilentConnectionIsChangedOnce() {
        let silence = server.failure(.silentConnection, "silence")
        #expect(fetch.play(silence) == retry([], .alone(0.25), "silence; trying again in 250 ms"))
        #expect(fetch.play(silence) == .failed(Failure("silence")))
    }

    @Test mutating func aServerThatWentAwayInMidReplyIsWaitedFor() {
        receiveHalf()
        let step = fetch.play(server.reset, server.failure(.unreachable, "refused"))
        #expect(step == retry(Self.rest, .alone(0.25), "refused; trying again in 250 ms"))
    }

    @Test mutating func afterACompressedReplyBreaksOffAPlainOneIsAskedFor() {
        let step = fetch.play(server.head(200, [.contentEncoding: "gzip"]), server.body("abc"), server.reset)
        let plain = Request(along: server.route, acceptsCompression: false, delay: .alone(0.25))
        #expect(step == .retry(plain, notice: "reset; trying again in 250 ms"))
    }

    @Test mutating func aSignedAddressThatHasRunOutIsSignedAgain() throws {
        let signed = try server.redirected(to: "/cdn/1.jpg?sig=a")
        fetch.play(signed.head(200, [.entityTag: "\"1\""]), signed.body("abc"), signed.reset)
        guard case .send(let request) = fetch.play(signed.refusal(403)) else { throw Failure("it gave up") }
        #expect(request.route == server.route)
        #expect(request.condition?.lines == Self.rest)
        let again = try server.redirected(to: "/cdn/1.jpg?sig=b")
        fetch.play(again.head(206, [.contentRange: "bytes 3-5/6"]), again.body("def"), .finished)
        #expect(fetch.text == "abcdef")
    }

    @Test mutating func withAWeakTagARetryStartsAgain() {
        receiveHalf(tag: "W/\"1\"")
        #expect(fetch.play(server.reset) == retry([], .alone(0.25), "reset; trying again in 250 ms"))
        fetch.play(server.head(200), server.body("abcdef"), .finished)
        #expect(fetch.text == "abcdef")
    }

    @Test mutating func aServerThatRefusesTheRangeIsAskedForTheWholeFromThenOn() {
        receiveHalf()
        #expect(fetch.play(server.reset, server.refusal(400)) == .send(server.request()))
        receiveHalf()
        #expect(fetch.play(server.reset) == retry([], .alone(0.25), "reset; trying again in 250 ms"))
    }

    @Test mutating func aRetryGoesToWhereTheRedirectsLed() throws {
        let elsewhere = try server.redirected()
        let expected = elsewhere.request(delay: .alone(0.25))
        #expect(fetch.play(elsewhere.reset) == .retry(expected, notice: "reset; trying again in 250 ms"))
    }

    @Test mutating func theBytesOfAFailedDownloadAreKeptForTheNext() {
        receiveHalf()
        fetch.play(server.failure(.timedOut, "silence"))
        #expect(fetch.text == "abc")
    }

    @Test func eachStateHasItsName() {
        var fetch = Fetch(server.address)
        _ = fetch.askForFile()
        var states = [fetch.state]
        let events = [
            server.head(200, [.entityTag: "\"1\""]), server.body("abc"), server.reset,
            server.head(206, [.contentRange: "bytes 3-5/6"]), server.body("def"), .finished,
        ]
        for event in events {
            _ = fetch.take(event)
            if fetch.state != states.last { states.append(fetch.state) }
        }
        #expect(states == [.askedForWhole, .receivingWhole, .askedToResume, .receivingRest, .idle])
    }
}
