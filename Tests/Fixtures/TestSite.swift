import Demo
import Foundation
import Harness
import Imaging
import Platform
import Support

/// A server whose picture N is one flat colour, so that a screen shows whose picture it is.
/// The first part of a path says how it misbehaves.
final class TestSite {
    let server: LoopbackServer
    let workspace: Workspace
    /// While set, paths under /gate stall halfway.
    let gateIsShut = Locked(true)

    init(link: Link = .unlimited, special: @escaping @Sendable (Visit) -> Reply? = { _ in nil }) throws {
        workspace = try Workspace()
        server = try LoopbackServer(link: link) { [gateIsShut] visit in
            if let reply = special(visit) { return reply }
            let number = Self.number(of: visit)
            var reply = Reply.file(Self.picture(number), tag: "\(number)", for: visit)
            switch visit.path.split(separator: "/").first {
            case "stall": reply.fault = .stall(after: reply.body.count / 2)
            case "gate" where gateIsShut.current: reply.fault = .stall(after: reply.body.count / 2)
            case "silent": reply.fault = .silence
            case "status": return Reply(number)
            case "empty": return Reply()
            case "page": return Reply(body: Array("<!DOCTYPE html><p>Sign in".utf8))
            case "loop": return Reply(302, headers: ["Location": visit.path])
            default: break
            }
            return reply
        }
    }

    /// Its downloads are never silent, and never end.
    static func trickling() throws -> TestSite {
        try TestSite(link: Link(bitsPerSecond: 80_000, latency: 0)) { _ in
            Reply(body: Array(repeating: 0, count: 2_000_000))
        }
    }

    static func number(of visit: Visit) -> Int {
        Int(visit.path.split(separator: "/").last?.prefix(while: \.isNumber) ?? "") ?? 0
    }

    static func pixel(_ number: Int) -> Pixel {
        Pixel(UInt8(32 + number % 6 * 40), UInt8(32 + number / 6 % 6 * 40), UInt8(32 + number / 36 % 6 * 40), 255)
    }

    static func picture(_ number: Int) -> [UInt8] {
        (try? Bitmap(size: PixelSize(64, 48), filledWith: pixel(number)).png()) ?? []
    }

    /// A list whose row N, counted from 1, is named "row N." and points at picture N.
    func list(_ count: Int, folder: (Int) -> String = { _ in "ok" }) throws -> String {
        try workspace.write("list.txt", lines: (1...count).map { "row \($0).\t" + url($0, folder($0)) })
    }

    func url(_ number: Int, _ folder: String = "ok") -> String { server.url("/\(folder)/\(number).png") }

    func browse(
        _ arguments: String..., columns: Int = 120, rows: Int = 40, environment: [String: String] = [:],
        as personality: Personality = .plain
    ) throws -> TerminalSession {
        try TerminalSession(
            [Workspace.binary] + arguments, in: workspace, columns: columns, rows: rows, environment: environment,
            personality: personality)
    }

    /// Saves these lines of a list into the workspace's `out`.
    func save(_ lines: [String], _ options: String..., environment: [String: String] = [:]) throws -> Workspace.Run {
        try workspace.inview(
            ["save", workspace.write("list.txt", lines: lines), "--to", workspace.path("out")] + options,
            environment: environment)
    }

    var savedFiles: [String] {
        ((try? Files.entries(of: workspace.path("out"))) ?? []).map(\.name).filter { $0 != ".inview-manifest" }.sorted()
    }
    var requested: [Int] { server.visits.map(Self.number) }
    var open: [Int] { server.visits.filter(\.isOpen).map(Self.number).sorted() }
    var hungUp: [Int] { server.visits.filter { $0.hungUp != nil }.map(Self.number).sorted() }
}

extension Emulator {
    /// The rows of the list view that have their filtered glyph, by number, with the line each starts on.
    var filteredRows: [Int: Int] {
        var found: [Int: Int] = [:]
        for (y, line) in lines.enumerated() {
            if let match = line.firstMatch(of: /● row (\d+)\./), let number = Int(match.1) { found[number] = y }
        }
        return found
    }

    func showsOwnPictures(_ numbers: some Sequence<Int>) -> Bool {
        let rows = filteredRows
        return numbers.allSatisfy { number in rows[number].map { shows(picture: number, x: 3, y: $0) } == true }
    }

    func shows(picture number: Int, x: Int, y: Int) -> Bool {
        let cell = colour(x: x, y: y).map { Pixel(truncatingIfNeeded: SIMD4($0 >> 16, $0 >> 8, $0, 255)) }
        return (pixel(x: x, y: y) ?? cell)?.isNear(TestSite.pixel(number), within: 12) == true
    }
}

extension Pixel {
    func isNear(_ other: Pixel, within tolerance: Int = 4) -> Bool {
        (0..<4).allSatisfy { abs(Int(self[$0]) - Int(other[$0])) <= tolerance }
    }
}

extension TerminalSession {
    func waitForPictures(_ numbers: ClosedRange<Int>) throws {
        try wait("rows \(numbers) show their own pictures") { $0.showsOwnPictures(numbers) }
    }

    func waitForPreview(of number: Int) throws {
        try wait("the preview shows picture \(number)") { $0.shows(picture: number, x: 90, y: 12) }
    }

    @discardableResult
    func quit() throws -> (status: Int32, output: String) {
        try press("q")
        return try finish()
    }
}

/// The words of the failure that the body throws; empty if it throws none.
func failure(of body: () throws -> Any) -> String {
    do { _ = try body() } catch { return "\(error)" }
    return ""
}
