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
        arguments: [.refused(status: 500, retryAfter: 1), .timedOut, .badRedirect, .other] as [TransferFailure.Cause])
    mutating func nothingElseIsRetried(cause: TransferFailure.Cause) {
        #expect(fetch.play(server.failure(cause, "no")) == .failed(Failure("no")))
    }

    @Test mutating func aRetryResumesWhereTheReplyBrokeOff() {
        receiveHalf()
        #expect(fetch.play(server.reset) == retry(Self.rest, .alone(0.25), "reset; trying again in 250 ms"))
        fetch.play(server.head(206, [.contentRange: "bytes 3-5/6"]), server.body("d"))
        let laterRest = ["Range: bytes=4-", "If-Range: \"1\""]
        #expect(fetch.play(server.reset) == retry(laterRest, .alone(0.5), "reset; trying again in 500 ms"))
        #expect(fetch.play(server.head(206, [.contentRange: "bytes 4-5/6"]), server.body("ef"), .finished) == .done)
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
        #expect(fetch.play(server.reset, server.refusal(400)) == .startAgain(server.request()))
        receiveHalf()
        #expect(fetch.play(server.reset) == retry([], .alone(0.5), "reset; trying again in 500 ms"))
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
        var fetch = Fetch(server.address, use: .kept)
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
        let resuming = Fetch.State.askedToResume(after: Failure("reset"))
        #expect(states == [.askedForWhole, .receivingWhole, resuming, .receivingRest, .idle])
    }
}
