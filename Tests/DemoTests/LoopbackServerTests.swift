import Foundation
import Harness
import Platform
import Support
import Testing

@testable import Demo

struct LoopbackServerTests {
    private func connect(to server: LoopbackServer) throws -> Descriptor {
        let client = try Descriptor.tcpSocket()
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        address.sin_port = UInt16(server.port).bigEndian
        let result = withUnsafePointer(to: address) { pointer in
            pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) { generic in
                Foundation.connect(client.number, generic, socklen_t(MemoryLayout<sockaddr_in>.size))
            }
        }
        try #require(result == 0)
        client.stopBlocking()
        return client
    }

    private func get(_ path: String, over client: Descriptor, untilItEndsWith ending: String) throws -> String {
        try client.write("GET \(path) HTTP/1.1\r\n\r\n")
        var text = ""
        try waitUntil("the reply has come") {
            text += String(utf8: try client.readToEnd())
            return text.hasSuffix(ending)
        }
        return text
    }

    @Test func oneConnectionServesOneRequestAfterAnother() throws {
        let server = try LoopbackServer { Reply(body: Array($0.path.utf8)) }
        let client = try connect(to: server)
        #expect(try get("/a", over: client, untilItEndsWith: "/a") == "HTTP/1.1 200 \r\nContent-Length: 2\r\n\r\n/a")
        #expect(try get("/b", over: client, untilItEndsWith: "/b") == "HTTP/1.1 200 \r\nContent-Length: 2\r\n\r\n/b")
        try waitUntil("both are logged as complete") { server.visits.allSatisfy { $0.completed != nil } }
        #expect(server.visits.map(\.path) == ["/a", "/b"])
        #expect(server.bytesSent == 76)
    }

    @Test func aStalledReplyIsOpenUntilTheClientHangsUp() throws {
        let server = try LoopbackServer { _ in Reply(body: Array("halfway".utf8), fault: .stall(after: 4)) }
        let client = try connect(to: server)
        _ = try get("/", over: client, untilItEndsWith: "half")
        #expect(server.visits.map(\.isOpen) == [true])
        shutdown(client.number, Int32(SHUT_RDWR))
        try waitUntil("the visit is over") { !server.visits[0].isOpen }
        #expect(server.visits[0].hungUp != nil)
        #expect(server.visits[0].completed == nil)
    }

    @Test func aRequestHungUpWithinTheLatencyGetsNothing() throws {
        let server = try LoopbackServer(link: Link(bitsPerSecond: 1e9, latency: 3600)) { _ in Reply() }
        let client = try connect(to: server)
        try client.write("GET / HTTP/1.1\r\n\r\n")
        try waitUntil("the request has arrived") { server.visits.count == 1 }
        shutdown(client.number, Int32(SHUT_RDWR))
        try waitUntil("the visit is over") { !server.visits[0].isOpen }
        #expect(server.bytesSent == 0)
    }

    @Test func noReplyIsMadeForAClientThatHungUpWhileItWaitedItsTurn() throws {
        let made = Locked<[String]>([])
        let mayReply = DispatchSemaphore(value: 0)
        let server = try LoopbackServer { visit in
            made.withLock { $0.append(visit.path) }
            if visit.path == "/slow" { mayReply.wait() }
            return Reply(body: Array(visit.path.utf8))
        }
        let slow = try connect(to: server)
        try slow.write("GET /slow HTTP/1.1\r\n\r\n")
        try waitUntil("its reply is being made") { made.current == ["/slow"] }
        let impatient = try connect(to: server)
        try impatient.write("GET /impatient HTTP/1.1\r\n\r\n")
        try waitUntil("the request has arrived") { server.visits.count == 2 }
        shutdown(impatient.number, Int32(SHUT_RDWR))
        try waitUntil("the visit is over") { !server.visits[1].isOpen }
        mayReply.signal()
        _ = try get("/last", over: connect(to: server), untilItEndsWith: "/last")
        #expect(made.current == ["/slow", "/last"])
        withExtendedLifetime(slow) {}
    }
}
