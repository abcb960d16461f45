import Harness
import Support
import Testing

@testable import Lessons

struct WatchedChildTests {
    func watch(_ script: String, timeLimit: Seconds = .infinity) throws -> (lines: [String], WatchedChild.Ending?) {
        let lines = Locked<[String]>([])
        let ending = Locked<WatchedChild.Ending?>(nil)
        let child = try WatchedChild(["sh", "-c", script], timeLimit: timeLimit) { line in
            lines.withLock { $0.append(line) }
        } onEnd: { how in
            ending.withLock { $0 = how }
        }
        try withExtendedLifetime(child) { try waitUntil("it ends") { ending.current != nil } }
        return (lines.current, ending.current)
    }

    @Test func bothStreamsAreHandedOverToTheLastByte() throws {
        let (lines, ending) = try watch("echo out; echo errors >&2; printf rest; exit 3")
        #expect(lines == ["out", "errors", "rest"])
        #expect(ending == .exited(status: 3))
    }

    @Test func aProgramThatIgnoresSignalsIsStillEndedAtItsLimit() throws {
        #expect(try watch("trap '' INT TERM; exec >&- 2>&-; sleep 100", timeLimit: 0.2).1 == .tookTooLong)
    }

    @Test func aProgramThatPrintsForEverIsEnded() throws {
        #expect(try watch("cat /dev/zero").1 == .printedTooMuch)
    }
}
