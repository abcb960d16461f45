import Demo
import Harness
import Platform
import Support
import Testing

@testable import Fixtures

struct ServerTests {
    @Test func addressesAndRedirectsAreEncodedOnce() throws {
        let site = try TestSite { visit in
            guard visit.path.hasPrefix("/a") else { return nil }
            return Reply(302, headers: ["Location": "/ü b/1.png?s=a%2Fb+c"])
        }
        #expect(try site.save([site.server.url("/a é%20x.png?q=%3D")]).status == 0)
        #expect(site.server.visits.map(\.path) == ["/a%20%C3%A9%20x.png?q=%3D", "/%C3%BC%20b/1.png?s=a%2Fb+c"])
        #expect(site.server.visits.first?.headers["user-agent"] == "inview/\(programVersion)")
    }

    @Test func aRedirectCannotLeadToAFile() throws {
        let site = try TestSite { _ in Reply(302, headers: ["Location": "file:///nowhere.png"]) }
        #expect(try site.save([site.url(1)]).errors.contains("not http(s)"))
    }

    @Test func aBusyServerIsLeftAloneForAsLongAsItAsks() throws {
        let requestCount = Locked(0)
        let site = try TestSite { _ in
            requestCount.withLock { $0 += 1 }
            guard requestCount.current == 1 else { return nil }
            return Reply(429, headers: ["Retry-After": "1"])
        }
        #expect(try site.save([site.url(1), site.url(2), site.url(3)], "--max-downloads", "1").status == 0)
        let times = site.server.visits.map(\.arrived)
        try #require(times.count == 4)
        for time in times.dropFirst() {
            #expect(time >= times[0] + 1)
        }
    }

    @Test func aResetIsRetriedABoundedNumberOfTimes() throws {
        let site = try TestSite { _ in Reply(body: TestSite.picture(1), fault: .reset(after: 20)) }
        #expect(try site.save([site.url(1)]).status == 1)
        #expect(site.requested.count == 4)
        #expect(site.savedFiles.isEmpty)
    }

    @Test func slowProgressIsNoTimeOut() throws {
        let site = try TestSite(link: Link(bitsPerSecond: 800, latency: 0))
        #expect(try site.save([site.url(1)], "--timeout", "1").status == 0)
        try #require(site.requested == [1], "it timed out, and tried again")
        try waitUntil("the reply has ended") { site.open.isEmpty }
        let visit = site.server.visits[0]
        let completed = try #require(visit.completed)
        #expect(completed - visit.arrived > 1)
    }

    @Test func deadLinksAndSlowLookUpsDoNotStarveLiveOnesOrQuitting() throws {
        let site = try TestSite()
        func address(ofRow row: Int) -> String {
            switch row {
            case 1...4: site.url(row, "silent")
            case 5...8: "http://h\(row).slow.test/"
            case 9: "http://gone.test/"
            default: "http://a.live.test:\(site.server.port)/\(row)"
            }
        }
        let list = try site.workspace.write("list", lines: (1...12).map { "row \($0).\t" + address(ofRow: $0) })
        let session = try site.browse(list, "--timeout", "9999", environment: site.workspace.fakeResolver())
        try session.waitForPictures(10...12)
        try session.wait(for: "no such host: gone.test")
        #expect(try session.quit().status == 0)
    }

    @Test func aHeaderGoesOnlyToTheListsHostAndIsNeverShown() throws {
        let other = try TestSite()
        let list = Array("/ok/1.png\n/away\n\(other.url(3))\n/status/403\n".utf8)
        let elsewhere = other.url(2)
        let site = try TestSite { visit in
            switch visit.path {
            case "/list": Reply(body: list)
            case "/away": Reply(302, headers: ["Location": elsewhere])
            default: nil
            }
        }
        let run = try site.workspace.inview([
            "save", site.server.url("/list"), "--to", site.workspace.path("out"), "-H", "Key: sesame",
        ])
        #expect(site.server.visits.map { $0.headers["key"] } == ["sesame", "sesame", "sesame", "sesame"])
        #expect(other.server.visits.map { $0.headers["key"] } == [nil, nil])
        #expect(run.errors.contains("403"))
        #expect(!run.errors.contains("sesame"))
        let manifest = site.workspace.read("out/.inview-manifest")
        #expect(manifest.contains("/status/403"))
        #expect(!manifest.contains("sesame"))
    }

    @Test func aHeaderForALocalListNeedsItsHostNamed() throws {
        let site = try TestSite()
        #expect(try site.save([site.url(1)], "-H", "Key: sesame").status == 2)
        #expect(try site.save([site.url(1)], "-H", "Key: sesame", "--header-host", "127.0.0.1").status == 0)
        #expect(site.server.visits.map { $0.headers["key"] } == ["sesame"])
    }

    @Test func anInternationalNameWorksInAnyLocale() throws {
        let site = try TestSite()
        var environment = try site.workspace.fakeResolver()
        environment["LC_ALL"] = "C"
        let port = site.server.port
        #expect(try site.save(["http://bücher.live.test:\(port)/1.png"], environment: environment).status == 0)
        #expect(site.server.visits.map { $0.headers["host"] } == ["xn--bcher-kva.live.test:\(port)"])
    }

    @Test func aServerThatCutsEveryReplyStillGivesTheWholePicture() throws {
        let site = try TestSite { visit in
            var reply = Reply.file(TestSite.picture(1), tag: "1", for: visit)
            reply.fault = .close(after: reply.body.count - reply.body.count * 4 / 10)
            return reply
        }
        #expect(try site.save([site.url(1)]).status == 0)
        #expect(try Files.read(site.workspace.path("out/1.png")) == TestSite.picture(1))
    }

    @Test func aCookieGoesOnlyToTheHostsThatItsRulesName() throws {
        let site = try TestSite { visit in
            guard visit.path.hasPrefix("/in"), let port = visit.headers["host"]?.split(separator: ":").last else {
                return nil
            }
            let cookie = visit.path == "/in-domain" ? "a=1; Domain=live.test" : "a=1"
            return Reply(
                302, headers: ["Set-Cookie": cookie, "Location": "http://b.live.test:\(port)/to\(visit.path)"])
        }
        let origin = "http://a.live.test:\(site.server.port)"
        let run = try site.save(
            [origin + "/in-domain", origin + "/in-host"], environment: site.workspace.fakeResolver())
        #expect(run.status == 0)
        #expect(site.server.visits.filter { $0.headers["cookie"] != nil }.map(\.path) == ["/to/in-domain"])
    }

    @Test func aPasswordFollowsARedirectOnItsHostAndIsInNoMessage() throws {
        let site = try TestSite { visit in
            guard visit.path == "/in", let host = visit.headers["host"] else { return nil }
            return Reply(302, headers: ["Location": "http://\(host)/status/403"])
        }
        let run = try site.save(["http://ali:sesame@127.0.0.1:\(site.server.port)/in"])
        let login = "Basic YWxpOnNlc2FtZQ=="
        #expect(site.server.visits.map { $0.headers["authorization"] } == [login, login])
        #expect(run.errors.contains("(\(site.server.url("/in"))): HTTP 403"))
    }

    @Test func theProxyVariablesWork() throws {
        let proxy = try TestSite()
        var environment = try proxy.workspace.fakeResolver()
        environment["http_proxy"] = proxy.server.url("")
        #expect(try proxy.save(["http://far.test/1.png"], environment: environment).status == 0)
        #expect(proxy.server.visits.map(\.path) == ["http://far.test/1.png"])
    }
}
