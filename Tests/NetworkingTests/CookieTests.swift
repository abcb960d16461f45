import Demo
import Support
import Testing

@testable import Networking

struct CookieTests {
    /// `/in` sets the cookie, and redirects to the target.
    static func server(setting cookie: String, target: String) throws -> LoopbackServer {
        try LoopbackServer { visit in
            switch visit.path {
            case "/in": Reply(302, headers: ["Set-Cookie": cookie, "Location": target])
            case "/on": Reply(302, headers: ["Location": "/end"])
            case "/out": Reply(302, headers: ["Set-Cookie": "a=; Max-Age=0", "Location": "/end"])
            default: Reply()
            }
        }
    }

    /// The cookies that the server sees when these paths are asked for, one after the other.
    func cookies(at server: LoopbackServer, asking paths: String..., userHeaders: [String] = []) throws -> [String?] {
        var settings = NetworkSettings()
        settings.usesProxy = false
        settings.privateHeaders.lines = userHeaders
        settings.privateHeaders.hosts = ["*"]
        let transport = Transport(settings: settings)
        defer { transport.stop() }
        for path in paths {
            try Recording(server.url(path), on: transport).waitForEnd()
        }
        return server.visits.map { $0.headers["cookie"] }
    }

    @Test func aCookieLastsThroughItsChainAndNoLonger() throws {
        let server = try Self.server(setting: "a=1; HttpOnly", target: "/on")
        #expect(try cookies(at: server, asking: "/in", "/on") == [nil, "a=1", "a=1", nil, nil])
    }

    @Test(arguments: ["a=1; Path=/other", "a=1; Domain=b.test", "a=1; Expires=Mon, 01 Jan 2024 00:00:00 GMT"])
    func aCookieGoesOnlyWhereItsRulesAllow(cookie: String) throws {
        #expect(try cookies(at: Self.server(setting: cookie, target: "/end"), asking: "/in") == [nil, nil])
    }

    @Test func aLaterRedirectCanTakeACookieBack() throws {
        #expect(try cookies(at: Self.server(setting: "a=1", target: "/out"), asking: "/in") == [nil, "a=1", nil])
    }

    @Test func aCookieNeverReachesAnotherPort() throws {
        let other = try LoopbackServer { _ in Reply() }
        _ = try cookies(at: Self.server(setting: "a=1", target: other.url("/")), asking: "/in")
        #expect(other.visits.map { $0.headers["cookie"] } == [nil])
    }

    @Test func theUsersOwnCookieGoesInTheSameHeader() throws {
        let server = try Self.server(setting: "a=1", target: "/end")
        #expect(try cookies(at: server, asking: "/in", userHeaders: ["cookie: b=2"]) == ["b=2", "a=1; b=2"])
    }
}
