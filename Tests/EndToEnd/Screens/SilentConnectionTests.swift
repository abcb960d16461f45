import Harness
import Platform
import Testing

@testable import Fixtures

/// The browser shows its first rows, and then the network changes under its connections.
struct SilentConnectionTests {
    func browse(_ rowCount: Int, at origin: String, in workspace: Workspace, _ options: String...) throws
        -> TerminalSession
    {
        let list = try workspace.write("list", lines: (1...rowCount).map { "row \($0).\t\(origin)/\($0).png" })
        let session = try TerminalSession([Workspace.binary, list] + options, in: workspace)
        try session.waitForPictures(1...12)
        return session
    }

    func nginx(serving count: Int, in workspace: Workspace) throws -> Nginx {
        for number in 1...count {
            try workspace.write("site/\(number).png", TestSite.picture(number))
        }
        return try Nginx(in: workspace)
    }

    @Test func overHTTP2TheRowsMoveToANewConnectionByThemselves() throws {
        let workspace = try Workspace()
        let nginx = try nginx(serving: 60, in: workspace)
        let relay = try Relay(to: nginx.port)
        let origin = "https://127.0.0.1:\(relay.port)"
        let session = try browse(60, at: origin, in: workspace, "--cacert", nginx.certificate, "--timeout", "1")
        relay.silenceOpenConnections()
        try session.press("G")
        try session.waitForPictures(49...60)
        #expect(relay.connectionCount == 2)
        #expect(Set(nginx.requests.map(\.httpVersion)) == ["HTTP/2.0"])
    }

    @Test func theWaitsOfRowsThatScrolledAwayAddUp() throws {
        let workspace = try Workspace()
        let nginx = try nginx(serving: 200, in: workspace)
        let relay = try Relay(to: nginx.port)
        let origin = "https://127.0.0.1:\(relay.port)"
        let session = try browse(200, at: origin, in: workspace, "--cacert", nginx.certificate, "--timeout", "3")
        relay.silenceOpenConnections()
        // Each row leaves after one silent second.
        for row in stride(from: 40, through: 200, by: 20) where relay.connectionCount == 1 {
            try session.press(":\(row)\r")
            try session.wait(for: "row \(row).")
            try session.wait("it is silent") { $0.shows("no answer yet") || relay.connectionCount > 1 }
        }
        #expect(relay.connectionCount == 2)
        withExtendedLifetime(nginx) {}
    }

    @Test func overHTTP1OneTimeOutClearsAllTheDeadConnections() throws {
        let site = try TestSite()
        let relay = try Relay(to: site.server.port)
        let session = try browse(13, at: "http://127.0.0.1:\(relay.port)", in: site.workspace, "--timeout", "1")
        try #require(relay.connectionCount > 1)
        relay.silenceOpenConnections()
        try session.press("G")
        try session.wait(for: "timed out")
        try session.press("r")
        try session.waitForPictures(13...13)
    }
}
