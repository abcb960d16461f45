import Networking
import Support
import Testing

@testable import Bytes

struct FreshnessTests {
    static let now: Seconds = 1000
    static let at100 = "Thu, 01 Jan 1970 00:01:40 GMT"
    static let at400 = "Thu, 01 Jan 1970 00:06:40 GMT"

    static let lifetimes: [([HeaderName: String], Seconds)] = [
        ([:], 0),
        ([.cacheControl: "public, Max-Age=\"60\""], 60),
        ([.cacheControl: "max-age=60", .age: "45"], 15),
        ([.cacheControl: "max-age=60", .age: "90"], 0),
        ([.cacheControl: "max-age=inf", .lastModified: at100], 0),
        ([.cacheControl: "max-age=60, no-cache"], 0),
        ([.pragma: "no-cache", .lastModified: at100], 0),
        ([.cacheControl: "max-age=60", .expires: at400, .date: at100], 60),
        ([.expires: at400, .date: at100], 300),
        ([.expires: "never", .lastModified: at100], 0),
        ([.lastModified: at100], 90),
        ([.lastModified: at100, .date: at400], 30),
        ([.lastModified: at100, .date: "Mon, 01 Jan 2024 00:00:00 GMT"], 86_400),
    ]

    static func lasting(_ lifetime: Seconds) -> Caching {
        .allowed(Freshness(received: now, lifetime: lifetime))
    }

    @Test(arguments: lifetimes) func aReplyLastsAsItsHeadersSay(headers: [HeaderName: String], lifetime: Seconds) throws
    {
        #expect(Caching(of: try Replies().response(200, headers), now: Self.now) == Self.lasting(lifetime))
    }

    @Test(arguments: [[.cacheControl: "max-age=60, no-store"], [.vary: "*"]] as [[HeaderName: String]])
    func someRepliesMayNotBeStored(headers: [HeaderName: String]) throws {
        #expect(Caching(of: try Replies().response(200, headers), now: Self.now) == .forbidden)
    }

    @Test(arguments: [(true, 0.0), (false, 60.0)])
    func onlyATemporaryRedirectIsAskedForEveryTime(isTemporary: Bool, lifetime: Seconds) throws {
        let response = try Replies().redirected(isTemporary: isTemporary).response(200, [.cacheControl: "max-age=60"])
        #expect(Caching(of: response, now: Self.now) == Self.lasting(lifetime))
    }

    @Test func a304KeepsTheEarlierLifetimeUnlessItNamesOne() throws {
        let earlier = Caching.allowed(Freshness(received: 5, lifetime: 77))
        let silent = try Replies().response(304)
        #expect(Caching(of: silent, now: Self.now, earlier: earlier) == Self.lasting(77))
        let explicit = try Replies().response(304, [.cacheControl: "max-age=9"])
        #expect(Caching(of: explicit, now: Self.now, earlier: earlier) == Self.lasting(9))
    }

    @Test(arguments: [(1000.0, true), (1059.0, true), (1060.0, false), (999.0, false)])
    func aReplyIsFreshOnlyDuringItsLifetime(now: Seconds, isFresh: Bool) {
        #expect(Freshness(received: 1000, lifetime: 60).isFresh(at: now) == isFresh)
    }
}
