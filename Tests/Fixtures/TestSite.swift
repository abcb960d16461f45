import Demo
import Harness
import Imaging
import Support

/// A server whose picture N is one flat colour, so that a screen shows whose picture it is.
/// The first part of a path says how it misbehaves.
final class TestSite {
    /// Ten thousand bytes a second, so that `endlessReply` takes minutes.
    static let trickle = Link(bitsPerSecond: 80_000, latency: 0)
    static let endlessReply = Reply(body: picture(0) + [UInt8](repeating: 0, count: 2_000_000))

    let server: LoopbackServer
    let workspace: Workspace
    /// While set, paths under /gate stall halfway.
    let gateIsShut = Locked(true)

    /// `special` is asked first, and gives nil for the usual reply.
    init(link: Link = .unlimited, special: @escaping @Sendable (Visit) -> Reply? = { _ in nil }) throws {
        workspace = try Workspace()
        server = try LoopbackServer(link: link) { [gateIsShut] visit in
            special(visit) ?? Self.usualReply(to: visit, gateIsShut: gateIsShut.current)
        }
    }

    /// Its downloads are never silent, and never end.
    static func trickling() throws -> TestSite {
        try TestSite(link: trickle) { _ in endlessReply }
    }

    /// The number that the last part of the path starts with.
    static func number(of visit: Visit) -> Int {
        guard let name = visit.path.split(separator: "/").last else { return 0 }
        return Int(name.prefix(while: \.isNumber)) ?? 0
    }

    /// The number's three lowest digits in base six give red, green and blue.
    static func pixel(_ number: Int) -> Pixel {
        let levels: [UInt8] = [32, 72, 112, 152, 192, 232]
        let red = levels[number % 6]
        let green = levels[number / 6 % 6]
        let blue = levels[number / 36 % 6]
        return Pixel(red, green, blue, 255)
    }

    static func picture(_ number: Int) -> [UInt8] {
        let bitmap = Bitmap(size: PixelSize(64, 48), filledWith: pixel(number))
        return (try? bitmap.png()) ?? []
    }

    /// The numbers asked for, in the order they were.
    var requested: [Int] { server.visits.map(Self.number) }
    var open: [Int] { server.visits.filter(\.isOpen).map(Self.number).sorted() }
    var hungUp: [Int] { server.visits.filter { $0.hungUp != nil }.map(Self.number).sorted() }

    func url(_ number: Int, _ folder: String = "ok") -> String {
        server.url("/\(folder)/\(number).png")
    }

    /// A line of a list: the name "row N." and the address of picture N.
    func line(_ number: Int, _ folder: String = "ok") -> String {
        "row \(number).\t" + url(number, folder)
    }

    /// Writes a list of the rows from 1 to `count`, and returns its path.
    func list(_ count: Int, folder: (Int) -> String = { _ in "ok" }) throws -> String {
        let lines = (1...count).map { line($0, folder($0)) }
        return try workspace.write("list.txt", lines: lines)
    }

    private static func usualReply(to visit: Visit, gateIsShut: Bool) -> Reply {
        let number = number(of: visit)
        var reply = Reply.file(picture(number), tag: "\(number)", for: visit)
        let stallHalfway = Reply.Fault.stall(after: reply.body.count / 2)
        switch visit.path.split(separator: "/").first {
        case "stall": reply.fault = stallHalfway
        case "gate" where gateIsShut: reply.fault = stallHalfway
        case "silent": reply.fault = .silence
        case "status": reply = Reply(number)
        case "empty": reply = Reply()
        case "page": reply = Reply(body: Array("<!DOCTYPE html><p>Sign in".utf8))
        case "loop": reply = Reply(302, headers: ["Location": visit.path])
        default: break
        }
        return reply
    }
}
