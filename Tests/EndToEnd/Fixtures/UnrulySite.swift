import Demo
import Support

@testable import Fixtures

/// Three rows in five are good. The others stall, reset, lie about their length or are rubbish.
enum UnrulySite {
    /// Within a picture's first chunk of pixels.
    private static let partway = 70

    static func make() throws -> TestSite {
        try TestSite { visit in badReply(forRow: TestSite.number(of: visit)) }
    }

    static func isGood(_ row: Int) -> Bool {
        row % 10 >= 4
    }

    private static func badReply(forRow row: Int) -> Reply? {
        let picture = TestSite.picture(row)
        let closeAtTheEnd = Reply.Fault.close(after: picture.count)
        switch row % 20 {
        case 0: return Reply(body: picture, fault: .silence)
        case 10: return Reply(body: picture, fault: .stall(after: partway))
        case 1, 11: return Reply(body: picture, fault: .reset(after: partway))
        case 2: return Reply(headers: ["Content-Length": "\(partway)"], body: picture, fault: closeAtTheEnd)
        case 12: return Reply(headers: ["Content-Length": "99999"], body: picture, fault: closeAtTheEnd)
        case 3: return Reply(body: rubbish(seed: row))
        case 13: return Reply(body: picture.prefix(40) + rubbish(seed: row))
        default: return nil
        }
    }

    private static func rubbish(seed: Int) -> [UInt8] {
        var random = SeededRandom(seed: seed)
        var bytes: [UInt8] = []
        for _ in 0..<500 {
            bytes.append(UInt8(random.below(256)))
        }
        return bytes
    }
}
