import Harness
import Platform
import Testing

@testable import Fixtures

/// What only a real server has: TLS, compression and HTTP/2.
struct NginxTests {
    @Test func nginxIsVerifiedAndItsCompressedIndexAndPicturesAreRead() throws {
        let workspace = try Workspace()
        try workspace.write("site/p/é 1.png", TestSite.picture(1))
        let nginx = try Nginx(in: workspace)
        #expect(try workspace.inview(["list", nginx.url("/p")]).errors.contains("not trusted"))

        let run = try workspace.inview([
            "save", nginx.url("/p"), "--cacert", nginx.certificate, "--to", workspace.path("out"),
        ])
        #expect(run.status == 0)
        #expect(try Files.read(workspace.path("out/é 1.png")) == TestSite.picture(1))
    }

    @Test(arguments: ["SSL_CERT_FILE", "CURL_CA_BUNDLE"]) func aVariableNamesTheCertificatesToTrust(name: String) throws
    {
        let workspace = try Workspace()
        try workspace.write("site/list", lines: ["1.png"])
        let nginx = try Nginx(in: workspace)
        let arguments = ["list", nginx.url("/list")]
        #expect(try workspace.inview(arguments, environment: [name: nginx.certificate]).status == 0)
        let errors = try workspace.inview(arguments, environment: [name: "gone.pem"]).errors
        #expect(errors.contains("no certificates can be read from gone.pem"))
        withExtendedLifetime(nginx) {}
    }

    @Test func overHTTP2ACancelKeepsTheConnection() throws {
        let workspace = try Workspace()
        try workspace.write("site/slow/big", TestSite.picture(1) + [UInt8](repeating: 0, count: 9_000_000))
        try workspace.write("site/2.png", TestSite.picture(2))
        try workspace.write("site/40.png", TestSite.picture(40))
        let nginx = try Nginx(in: workspace)
        var lines = (1...40).map { "row \($0).\t" + nginx.url("/\($0).png") }
        lines[0] = "row 1.\t" + nginx.url("/slow/big")
        let list = try workspace.write("list", lines: lines)

        let session = try TerminalSession([Workspace.binary, list, "--cacert", nginx.certificate], in: workspace)
        try session.wait("row 1 is under way") { $0.line(2).contains("%") }
        try session.press("G")
        try session.waitForPictures(40...40)
        try waitUntil("nginx logs the reset") {
            nginx.requests.contains { $0.path == "/slow/big" && !$0.wasSentWhole }
        }
        #expect(Set(nginx.requests.map(\.connection)).count == 1)
        #expect(Set(nginx.requests.map(\.httpVersion)) == ["HTTP/2.0"])
    }

    @Test func overHTTP2TheServerHearsOfACancelThoughNothingElseIsAskedFor() throws {
        let workspace = try Workspace()
        try workspace.write("site/slow/big", TestSite.picture(1) + [UInt8](repeating: 0, count: 9_000_000))
        let local = try workspace.write("local.png", TestSite.picture(40))
        let nginx = try Nginx(in: workspace)
        let lines = ["row 1.\t" + nginx.url("/slow/big")] + (2...40).map { "row \($0).\t" + local }
        let list = try workspace.write("list", lines: lines)

        let session = try TerminalSession([Workspace.binary, list, "--cacert", nginx.certificate], in: workspace)
        try session.wait("row 1 is under way") { $0.line(2).contains("%") }
        try session.press("G")
        try waitUntil("nginx logs the reset") { !nginx.requests.isEmpty }
        #expect(nginx.requests.map(\.wasSentWhole) == [false])
    }
}
