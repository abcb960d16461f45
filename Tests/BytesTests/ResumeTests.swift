import Networking
import Support
import Testing

@testable import Bytes

/// What is asked for when part of a file is here, and what each reply then means.
struct ResumeTests {
    static let tagged: [HeaderName: String] = [.entityTag: "\"1\"", .contentLength: "6", .cacheControl: "max-age=60"]

    let server: Replies

    init() throws {
        server = try Replies()
    }

    /// The "abc" of "abcdef", from an earlier download.
    func half(_ headers: [HeaderName: String] = tagged, isStale: Bool = false) -> Payload {
        var fetch = PictureFetch(server.address)
        _ = fetch.nextRequest(for: [.whole])
        fetch.play(server.head(200, headers), server.body("abc"))
        var payload = fetch.payload
        payload.isStale = isStale
        return payload
    }

    func asking(from payload: Payload) -> PictureFetch {
        var fetch = PictureFetch(server.address, from: payload)
        _ = fetch.nextRequest(for: [.whole])
        return fetch
    }

    func headers(askingFrom payload: Payload) -> [String] {
        var fetch = PictureFetch(server.address, from: payload)
        return fetch.nextRequest(for: [.whole]).condition?.lines ?? []
    }

    func staleWhole(_ headers: [HeaderName: String] = tagged) -> Payload {
        var payload = half(headers, isStale: true)
        payload.append("def".utf8)
        payload.isWhole = true
        return payload
    }

    @Test func aPlainReplyBecomesTheWholeFile() {
        var fetch = asking(from: Payload())
        #expect(fetch.play(server.head(200), server.body("abc"), .finished) == .done)
        #expect(fetch.payload.isWhole)
        #expect(fetch.payload.total == 3)
    }

    @Test func theRestIsAskedForWithTheTagOrElseTheDate() {
        #expect(headers(askingFrom: half()) == ["Range: bytes=3-", "If-Range: \"1\""])
        #expect(headers(askingFrom: half([.lastModified: "Monday"])) == ["Range: bytes=3-", "If-Range: Monday"])
    }

    @Test(
        arguments: [
            [:], [.entityTag: ""], [.entityTag: "W/\"1\"", .lastModified: "Monday"],
            [.entityTag: "\"1\"", .contentEncoding: "gzip"],
        ] as [[HeaderName: String]])
    func withoutAStrongValidatorForTheseBytesTheWholeIsAskedFor(given: [HeaderName: String]) {
        #expect(headers(askingFrom: half(given)) == [])
    }

    @Test func a206ContinuesWhatIsHere() {
        var fetch = asking(from: half(isStale: true))
        #expect(fetch.play(server.head(206, [.contentRange: "bytes 3-5/6"]), server.body("def"), .finished) == .done)
        #expect(fetch.text == "abcdef")
        #expect(!fetch.payload.isStale)
    }

    @Test func a200ReplacesWhatIsHere() {
        var fetch = asking(from: half())
        fetch.play(server.head(200, [.entityTag: "\"2\""]), server.body("xy"), .finished)
        #expect(fetch.text == "xy")
        #expect(fetch.payload.validators.entityTag == "\"2\"")
    }

    @Test(
        arguments: [
            [:], [.contentRange: "bytes 2-5/6"], [.contentRange: "bytes 3-6/7"],
            [.contentRange: "bytes 3-5/*"], [.contentRange: "bytes 3-5/6", .entityTag: "\"2\""],
            [.contentRange: "bytes 3-5/6", .lastModified: "Tuesday"],
            [.contentRange: "bytes 3-5/6", .contentEncoding: "gzip"],
        ] as [[HeaderName: String]])
    func a206ThatDoesNotFitStartsAgain(given: [HeaderName: String]) {
        var fetch = asking(from: half())
        #expect(fetch.play(server.head(206, given)) == .send(server.request()))
        #expect(fetch.text == "")
    }

    @Test func aValidatorMeansNothingAtAnotherAddress() throws {
        let elsewhere = try server.redirected()
        var resuming = asking(from: half())
        #expect(resuming.play(elsewhere.head(206, [.contentRange: "bytes 3-5/6"])) == .send(server.request()))
        var revalidating = asking(from: staleWhole())
        #expect(revalidating.play(elsewhere.head(304)) == .send(server.request()))
    }

    @Test func a416StartsAgainOnlyOnce() {
        var fetch = asking(from: half())
        #expect(fetch.play(server.head(416)) == .send(server.request()))
        #expect(fetch.play(server.head(416)) == .failed(Failure("HTTP 416")))
    }

    @Test(arguments: [200, 206]) func aRangeThatEndsEarlyIsFollowedByAnother(status: Int) {
        var fetch = asking(from: half())
        let step = fetch.play(server.head(status, [.contentRange: "bytes 3-4/6"]), server.body("de"), .finished)
        #expect(step == .send(server.request(["Range: bytes=5-", "If-Range: \"1\""])))
        #expect(fetch.text == "abcde")
        #expect(!fetch.payload.isWhole)
    }

    @Test(arguments: [200, 206], ["bytes 0-1/6", "bytes 4-5/6", "bytes 4-5/*"])
    func aPartThatCannotBeCompletedIsNeverTakenForTheWhole(status: Int, range: String) {
        var fetch = asking(from: Payload())
        var step = fetch.play(server.head(status, [.contentRange: range, .contentLength: "2"]))
        if step == .carryOn { step = fetch.play(server.body("ab"), .finished) }
        #expect(step == .failed(Failure("the reply was cut off: the server sent only a part of the file")))
        #expect(fetch.text == "")
    }

    @Test(arguments: ["bytes 0-5/6", "bytes 3-5/6", "items 0-24/319", "0-24/*", "bytes */6"])
    func a200ThatHoldsTheWholeFileIsTakenWhateverItsContentRange(range: String) {
        var fetch = asking(from: half())
        let head = server.head(200, [.contentRange: range, .contentLength: "6"])
        #expect(fetch.play(head, server.body("uvwxyz"), .finished) == .done)
        #expect(fetch.text == "uvwxyz")
    }

    @Test(arguments: ["bytes 0-5/*", "bytes 0-99/100", "bytes 0-1/2", "bytes 10-99/100", "bytes 0-1/*"])
    func anIntactPictureIsTakenDespiteAnOddRange(range: String) {
        var fetch = asking(from: Payload())
        #expect(fetch.play(server.head(200, [.contentRange: range, .contentLength: "6"])) == .carryOn)
        #expect(fetch.play(server.body("abcdef"), .finished) == .done)
        #expect(fetch.text == "abcdef")
    }

    @Test func a200WithoutALengthMayOutgrowItsRange() {
        var fetch = asking(from: Payload())
        fetch.play(server.head(200, [.contentRange: "bytes 0-1/2"]), server.body("abcdef"), .finished)
        #expect(fetch.text == "abcdef")
    }

    @Test func aMislabelledAnswerToARangeIsNotTakenForTheWhole() {
        var fetch = asking(from: half())
        let head = server.head(200, [.contentRange: "bytes 3-5/6", .contentLength: "2"])
        #expect(fetch.play(head) == .send(server.request()))
    }

    @Test func theRestIsNotTakenForTheWholeThoughNothingMarksItAsAPart() {
        var fetch = asking(from: half())
        #expect(fetch.play(server.head(200, [.entityTag: "\"1\"", .contentLength: "3"])) == .send(server.request()))
    }

    @Test func aRestThatRunsPastTheEndStartsAgain() {
        var fetch = asking(from: half())
        let step = fetch.play(server.head(206, [.contentRange: "bytes 3-5/6"]), server.body("abcdef"))
        #expect(step == .send(server.request()))
    }

    @Test func aDateIsNoValidatorWithinItsOwnSecond() {
        let changed = "Mon, 01 Jan 2024 00:00:00 GMT"
        #expect(headers(askingFrom: half([.lastModified: changed, .date: changed])) == [])
        let later = half([.lastModified: changed, .date: "Mon, 01 Jan 2024 00:00:01 GMT"])
        #expect(headers(askingFrom: later) == ["Range: bytes=3-", "If-Range: \(changed)"])
    }

    @Test func staleBytesThatWouldDoAreOnlyRevalidated() {
        #expect(headers(askingFrom: staleWhole([.entityTag: "W/\"1\""])) == ["If-None-Match: W/\"1\""])
        #expect(headers(askingFrom: staleWhole([.lastModified: "Monday"])) == ["If-Modified-Since: Monday"])
        #expect(headers(askingFrom: half(isStale: true)) == ["Range: bytes=3-", "If-Range: \"1\""])
    }

    @Test func a304VouchesForStaleBytes() {
        var fetch = asking(from: staleWhole())
        #expect(fetch.play(server.head(304), .finished) == .done)
        #expect(fetch.text == "abcdef")
        #expect(!fetch.payload.isStale)
        #expect(fetch.payload.caching == .allowed(Freshness(received: 1000, lifetime: 60)))
    }

    @Test func a304ThatWasNotAskedForFails() {
        var fetch = asking(from: Payload())
        #expect(fetch.play(server.head(304)) == .failed(Failure("HTTP 304")))
    }

    @Test func aPictureOverTheLimitIsRefusedWhetherOrNotItSaysSo() {
        let tooLarge = PictureFetch.Step.failed(Failure("over the limit of 200 MB a picture"))
        var announced = asking(from: Payload())
        #expect(announced.play(server.head(200, [.contentLength: "200000001"])) == tooLarge)
        var unannounced = asking(from: Payload())
        let flood = TransferEvent.body(Array(repeating: 0, count: 200_000_000))
        #expect(unannounced.play(server.head(200), server.body("a"), flood) == tooLarge)
        #expect(unannounced.payload.bytes.isEmpty)
    }
}
