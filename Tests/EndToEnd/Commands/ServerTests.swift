import Demo
import Harness
import Platform
import Support
import Testing

@testable import Fixtures

struct ServerTests {
    @Test func addressesAndRedirectsAreEncodedOnce() throws {
        let site = try TestSite {
            $0.path.hasPrefix("/a") ? Reply(302, headers: ["Location": "/ü b/1.png?s=a%2Fb+c"]) : nil
        }
        #expect(try site.save([site.server.url("/a é%20x.png?q=%3D")]).status == 0)
        #expect(site.server.visits.map(\.path) == ["/a%20%C3%A9%20x.png?q=%3D", "/%C3%BC%20b/1.png?s=a%2Fb+c"])
        #expect(site.server.visits[0].headers["user-agent"] == "inview/\(programVersion)")
    }

    @Test func aRedirectCannotLeadToAFile() throws {
        let site = try TestSite { _ in Reply(302, headers: ["Location": "file:///nowhere.png"]) }
        #expect(try site.save([site.url(1)]).errors.contains("not http(s)"))
    }

    @Test func aBusyServerIsLeftAloneForAsLongAsItAsks() throws {
        let isFirst = Locked<Bool?>(true)
        let site = try TestSite { _ in
            isFirst.withLock { $0.take() }.map { _ in Reply(429, headers: ["Retry-After": "1"]) }
        }
        #expect(try site.save((1...3).map { site.url($0) }, "--max-downloads", "1").status == 0)
        let times = site.server.visits.map(\.arrived)
        #expect(times.count == 4 && times.dropFirst().allSatisfy { $0 >= times[0] + 1 })
    }

    @Test func aResetIsRetriedABoundedNumberOfTimes() throws {
        let site = try TestSite { _ in Reply(body: TestSite.picture(1), fault: .reset(after: 20)) }
        #expect(try site.save([site.url(1)]).status == 1)
        #expect(site.requested.count == 4 && site.savedFiles.isEmpty)
    }

    @Test func slowProgressIsNoTimeOut() throws {
        let site = try TestSite(link: Link(bitsPerSecond: 800, latency: 0))
        #expect(try site.save([site.url(1)], "--timeout", "1").status == 0)
        try #require(site.requested == [1], "it timed out, and tried again")
        try waitUntil("the reply has ended") { site.open.isEmpty }
        let visit = site.server.visits[0]
        #expect(try #require(visit.completed) - visit.arrived > 1)
    }

    @Test func deadLinksAndSlowLookUpsDoNotStarveLiveOnesOrQuitting() throws {
        let site = try TestSite()
        let lines = (1...12).map {
            "row \($0).\t"
                + ($0 <= 4
                    ? site.url($0, "silent")
                    : $0 <= 8
                        ? "http://h\($0).slow.test/"
                        : $0 == 9 ? "http://gone.test/" : "http://a.live.test:\(site.server.port)/\($0)")
        }
        let session = try site.browse(
            site.workspace.write("list", lines: lines), "--timeout", "9999", environment: site.workspace.fakeResolver())
        try session.waitForPictures(10...12)
        try session.wait(for: "no such host: gone.test")
        #expect(try session.quit().status == 0)
    }

    @Test func aHeaderGoesOnlyToTheListsHostAndIsNeverShown() throws {
        let other = try TestSite()
        let list = Array("/ok/1.png\n/away\n\(other.url(3))\n/status/403\n".utf8)
        let away = other.url(2)
        let site = try TestSite {
            $0.path == "/list" ? Reply(body: list) : $0.path == "/away" ? Reply(302, headers: ["Location": away]) : nil
        }
        let run = try site.workspace.inview([
            "save", site.server.url("/list"), "--to", site.workspace.path("out"), "-H", "Key: sesame",
        ])
        #expect(site.server.visits.map { $0.headers["key"] } == Array(repeating: "sesame", count: 4))
        #expect(other.server.visits.map { $0.headers["key"] } == [nil, nil])
        #expect(run.errors.contains("403"))
        #expect(!run.errors.contains("sesame"))
        let manifest = site.workspace.read("out/.inview-manifest")
        #expect(manifest.contains("/status/403"))
        #expect(!manifest.contains("sesame"))
        #expect(try other.save([other.url(1)], "-H", "Key: sesame").status == 2)
        #expect(try other.save([other.url(1)], "-H", "Key: sesame", "--header-host", "127.0.0.1").status == 0)
        #expect(other.server.visits.last?.headers["key"] == "sesame")
    }

    @Test func theProxyVariablesWork() throws {
        let proxy = try TestSite()
        let environment = try proxy.workspace.fakeResolver().merging(["http_proxy": proxy.server.url("")]) { $1 }
        #expect(try proxy.save(["http://far.test/1.png"], environment: environment).status == 0)
        #expect(proxy.server.visits.map(\.path) == ["http://far.test/1.png"])
    }

    @Test func nginxIsVerifiedAndItsCompressedIndexAndPicturesAreRead() throws {
        let workspace = try Workspace()
        try workspace.write("site/p/é 1.png", TestSite.picture(1))
        let nginx = try Nginx(in: workspace)
        #expect(try workspace.inview(["list", nginx.url("/p")]).errors.contains("not trusted"))
        #expect(
            try workspace.inview([
                "save", nginx.url("/p"), "--cacert", nginx.certificate, "--to", workspace.path("out"),
            ]).status == 0)
        #expect(try Files.read(workspace.path("out/é 1.png")) == TestSite.picture(1))
    }

    @Test func overHTTP2ACancelKeepsTheConnection() throws {
        let site = try TestSite()
        try site.workspace.write("site/slow/big", repeatElement(0, count: 9_000_000))
        for number in [2, 40] { try site.workspace.write("site/\(number).png", TestSite.picture(number)) }
        let nginx = try Nginx(in: site.workspace)
        let lines = (1...40).map { "row \($0).\t" + nginx.url($0 == 1 ? "/slow/big" : "/\($0).png") }
        let session = try site.browse(site.workspace.write("list", lines: lines), "--cacert", nginx.certificate)
        try session.wait("row 1 is under way") { $0.line(2).contains("%") }
        try session.press("G")
        try session.waitForPictures(40...40)
        try waitUntil("nginx logs the reset") { nginx.requests.contains { $0[2] == "/slow/big" && $0.last != "OK" } }
        #expect(Set(nginx.requests.map { $0.prefix(2) }).map(\.last) == ["HTTP/2.0"])
    }
}
