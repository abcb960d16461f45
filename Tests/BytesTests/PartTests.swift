import Networking
import Support
import Testing

@testable import Bytes

/// A file, "abcdefgh", that is asked for in parts.
struct PartTests {
    let server: Replies
    var fetch: PictureFetch

    init() throws {
        server = try Replies()
        fetch = PictureFetch(server.address)
    }

    static func part(_ range: String, length: Int? = 3, tag: String? = "\"1\"") -> [HeaderName: String] {
        var headers: [HeaderName: String] = [.contentRange: "bytes \(range)"]
        headers[.contentLength] = length?.description
        headers[.entityTag] = tag
        return headers
    }

    @discardableResult
    mutating func ask(upTo limit: Int?) -> [String] {
        fetch.nextRequest(for: [.whole], upTo: limit).condition?.lines ?? []
    }

    mutating func receiveFirstPart(tag: String? = "\"1\"") {
        ask(upTo: 3)
        fetch.play(server.head(206, Self.part("0-2/8", tag: tag)), server.body("abc"), .finished)
    }

    @Test mutating func partsAreJoinedOnlyWhileTheFileStaysTheSame() {
        #expect(ask(upTo: 3) == ["Range: bytes=0-2"])
        #expect(fetch.play(server.head(206, Self.part("0-2/8")), server.body("abc"), .finished) == .done)
        #expect(!fetch.payload.isWhole)
        #expect(ask(upTo: 6) == ["Range: bytes=3-5", "If-Range: \"1\""])
        fetch.play(server.head(206, Self.part("3-5/8")), server.body("def"), .finished)
        #expect(ask(upTo: 8) == ["Range: bytes=6-7", "If-Range: \"1\""])
        fetch.play(server.head(206, Self.part("6-7/8", length: 2)), server.body("gh"), .finished)
        #expect(fetch.text == "abcdefgh")
        #expect(fetch.payload.isWhole)
    }

    @Test mutating func aFileShorterThanThePartIsWhole() {
        ask(upTo: 100)
        fetch.play(server.head(206, Self.part("0-2/3")), server.body("abc"), .finished)
        #expect(fetch.payload.isWhole)
    }

    @Test mutating func aPartOfAnotherVersionIsNeverJoined() {
        receiveFirstPart()
        ask(upTo: 6)
        #expect(fetch.play(server.head(206, Self.part("3-5/8", tag: "\"2\""))) == .send(server.request()))
        #expect(fetch.text == "")
    }

    @Test mutating func aServerThatIgnoresTheRangeIsAskedOnce() {
        receiveFirstPart()
        ask(upTo: 8)
        let whole = server.head(200, [.contentLength: "8", .entityTag: "\"1\""])
        #expect(fetch.play(whole, server.body("abcdefgh"), .finished) == .done)
        #expect(fetch.text == "abcdefgh")
    }

    @Test(arguments: [nil, "W/\"1\""])
    mutating func withoutAStrongValidatorTheNextRequestIsForTheWhole(tag: String?) {
        receiveFirstPart(tag: tag)
        #expect(ask(upTo: 6) == [])
        #expect(fetch.endOfPart == nil)
    }

    @Test(
        arguments: [
            (206, part("0-2/*")), (206, part("0-2/3")), (206, part("2-4/8")), (200, [.contentLength: "3"]), (200, [:]),
            (416, [:]),
        ] as [(Int, [HeaderName: String])])
    mutating func aPartIsNeverTakenForTheWhole(status: Int, headers: [HeaderName: String]) {
        ask(upTo: 3)
        var step = fetch.play(server.head(status, headers))
        if step == .carryOn { step = fetch.play(server.body("abc"), .finished) }
        #expect(step == .send(server.request()))
        #expect(!fetch.payload.isWhole)
    }

    @Test mutating func aLaterPartSentAsAPlainReplyIsNotTakenForTheWhole() {
        receiveFirstPart()
        ask(upTo: 6)
        #expect(fetch.play(server.head(200, [.contentLength: "3"])) == .send(server.request()))
    }

    @Test(arguments: [400, 403, 500, 501])
    mutating func aRefusedRangeIsFollowedByAPlainRequest(status: Int) {
        ask(upTo: 3)
        #expect(fetch.play(server.refusal(status)) == .send(server.request()))
        #expect(fetch.play(server.refusal(status)) == .failed(Failure("HTTP \(status)")))
    }

    @Test mutating func aDeadLinkIsAskedOnce() {
        ask(upTo: 3)
        #expect(fetch.play(server.refusal(404)) == .failed(Failure("HTTP 404")))
    }

    @Test mutating func aPartThatBreaksOffIsFinishedAndNoMore() {
        ask(upTo: 6)
        let step = fetch.play(server.head(206, Self.part("0-5/8", length: 6)), server.body("ab"), server.reset)
        #expect(step == .send(server.request(["Range: bytes=2-5", "If-Range: \"1\""])))
    }

    @Test mutating func theNextPartGoesStraightToWhereTheRedirectsLed() throws {
        let target = try server.redirected()
        ask(upTo: 3)
        fetch.play(target.head(206, Self.part("0-2/8")), target.body("a"))
        let expected = target.request(["Range: bytes=3-5", "If-Range: \"1\""])
        #expect(fetch.foreseeRequest(upTo: 6) == expected)
        fetch.play(target.body("bc"), .finished)
        #expect(fetch.nextRequest(for: [.whole], upTo: 6) == expected)
    }

    @Test mutating func aServerThatCannotBeReachedBetweenPartsIsTriedAgain() {
        receiveFirstPart()
        ask(upTo: 6)
        let again = server.request(["Range: bytes=3-5", "If-Range: \"1\""], delay: .alone(0.25))
        let step = fetch.play(server.failure(.unreachable, "refused"))
        #expect(step == .retry(again, notice: "refused; trying again in 250 ms"))
    }

    @Test func anEarlyRequestIsGivenUpUnlessItBringsItsPartOrAsksForAWait() {
        func isGivenUp(after event: TransferEvent, received: Int = 0) -> Bool {
            let sent = SentRequest(server.request())
            sent.reply = SentRequest.Reply(response: server.response(206), beganAt: 0, byteCount: received)
            var early = EarlyRequest(sent, for: 3..<6)
            early.take(event)
            return early.isGivenUp
        }
        #expect(!isGivenUp(after: server.head(206, Self.part("3-5/8"))))
        #expect(!isGivenUp(after: server.body("def"), received: 3))
        #expect(!isGivenUp(after: server.refusal(429)))
        #expect(isGivenUp(after: server.head(200)))
        #expect(isGivenUp(after: server.body("g"), received: 4))
        #expect(isGivenUp(after: server.refusal(403)))
        #expect(isGivenUp(after: server.failure(.unreachable, "refused")))
    }

    @Test mutating func aRequestThatWasLeftBehindIsRepeatedAtOnce() {
        receiveFirstPart()
        ask(upTo: 6)
        let step = fetch.play(server.failure(.leftBehind, "left"))
        #expect(step == .send(server.request(["Range: bytes=3-5", "If-Range: \"1\""])))
    }
}
