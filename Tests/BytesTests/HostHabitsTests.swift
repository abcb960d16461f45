import Imaging
import Testing

@testable import Bytes
@testable import Networking

struct HostHabitsTests {
    static let thumbnail = PixelSize(72, 48)
    static let preview = PixelSize(464, 348)

    var host = HostHabits()

    func limit(for address: String = "https://photos.test/1.jpg", toFit box: PixelSize = thumbnail) throws -> Int? {
        host.limit(for: try WebAddress(address), toFit: box, having: Payload())
    }

    mutating func learn(starts: [Int], wholeFiles: Int = 0) {
        for start in starts { host.note(.start(byteCount: start), toFit: Self.thumbnail) }
        for _ in 0..<wholeFiles { host.note(.wholeFile, toFit: Self.thumbnail) }
    }

    mutating func answerRange(with status: Int, tag: String? = "\"1\"", isHTTP2: Bool = true) throws {
        var response = try Replies().response(status, status == 206 ? PartTests.part("0-2/8", tag: tag) : [:])
        response.isHTTP2 = isHTTP2
        host.note(response, wasAskedForRange: true)
    }

    @Test(arguments: [
        ("https://photos.test/1.jpg", 40_000), ("https://photos.test/1.JPEG?width=2", 40_000),
        ("https://photos.test/1.png", nil), ("https://photos.test/once/1", nil), ("http://photos.test/1.jpg", nil),
        ("https://photos.test/1.jpg?token=2", nil),
    ])
    func aNewHostIsAskedForAPartOnlyWhereThatIsLikelyToPay(address: String, expected: Int?) throws {
        #expect(try limit(for: address) == expected)
    }

    @Test func aListFromAllOverTheWebPaysForNoGuesses() throws {
        var hosts = HabitsByHost()
        var limits: [Int?] = []
        for number in 1...6 {
            let address = try WebAddress("https://\(number).test/1.jpg")
            limits.append(hosts.limit(for: address, toFit: Self.thumbnail, having: Payload()))
            hosts[address].note(.start(byteCount: 20_000), toFit: Self.thumbnail)
        }
        #expect(limits == [40_000, 40_000, 40_000, 40_000, nil, nil])
        let known = try WebAddress("https://6.test/2.jpg")
        #expect(hosts.limit(for: known, toFit: Self.thumbnail, having: Payload()) == 28_000)
    }

    @Test mutating func aHostOfBaselineFilesIsNeverAskedForAPart() throws {
        try answerRange(with: 206)
        learn(starts: [], wholeFiles: 1)
        #expect(try limit() == nil)
        #expect(try limit(toFit: Self.preview) == nil)
        #expect(host.limitOfNextPart(after: 40_000, of: 3_000_000) == nil)
    }

    @Test mutating func aLittleMoreIsAskedForThanFilesHaveNeeded() throws {
        learn(starts: [20_000, 30_000, 25_000])
        #expect(try limit(for: "http://photos.test/1") == 38_000)
        #expect(try limit(for: "http://photos.test/1.png") == nil)
        learn(starts: [200_000, 200_000, 200_000])
        #expect(try limit() == 220_000)
    }

    @Test mutating func oneOddFileDoesNotMakeAllTheOthersDear() throws {
        learn(starts: [20_000, 900_000, 20_000])
        #expect(try limit() == 48_000)
    }

    @Test mutating func whatIsLearntFollowsTheFiles() throws {
        learn(starts: [20_000, 20_000, 20_000, 20_000], wholeFiles: 12)
        #expect(try limit() == 28_000)
        learn(starts: [], wholeFiles: 1)
        #expect(try limit() == nil)
    }

    @Test mutating func aSignedAddressWaitsUntilTheHostHasHonouredARange() throws {
        learn(starts: [20_000])
        #expect(try limit(for: "https://photos.test/1.jpg?sig=2") == nil)
        try answerRange(with: 206)
        #expect(try limit(for: "https://photos.test/1.jpg?sig=2") == 28_000)
    }

    @Test mutating func aHostThatIgnoresRangesIsLeftInPeace() throws {
        learn(starts: [20_000])
        for _ in 1...2 { try answerRange(with: 200) }
        #expect(try limit() == 28_000)
        try answerRange(with: 200)
        #expect(try limit() == nil)
    }

    @Test(arguments: [("\"1\"", true, 276_000), (nil, true, nil), ("\"1\"", false, nil)] as [(String?, Bool, Int?)])
    mutating func aLongFileIsDividedWhereAHangUpIsDearAndPartsCanBeJoined(tag: String?, isHTTP2: Bool, end: Int?) throws
    {
        learn(starts: [20_000])
        try answerRange(with: 206, tag: tag, isHTTP2: isHTTP2)
        #expect(host.limitOfNextPart(after: 20_000, of: 3_000_000) == end)
    }

    @Test mutating func aLastFewBytesGoWithThePartBefore() throws {
        learn(starts: [20_000])
        try answerRange(with: 206)
        #expect(host.limitOfNextPart(after: 20_000, of: 290_000) == 290_000)
    }

    @Test(
        arguments: [(0.125, 0.08, 240_000), (0.125, 0.2, 600_000), (10, 0.08, 128_000), (0, 0.08, 1_200_000)]
            as [(Double, Double, Int)])
    func aPartOutlastsARoundTripAtTheSpeedOfTheLine(time: Double, latency: Double, length: Int) {
        var partLength = PartLength()
        partLength.note(byteCount: 300_000, in: time, from: Distance(handshake: 1, latency: latency))
        #expect(partLength.length == length)
    }

    @Test func aVeryFastLineHasNoParts() {
        var partLength = PartLength()
        partLength.note(byteCount: 2_000_000, in: 0.01, from: Distance(handshake: 0))
        #expect(partLength.length == nil)
    }
}
