import Harness
import Testing

@testable import Fixtures
@testable import Platform

struct MemoryCapTests {
    func limits(membership: [String], files: [String: String]) throws -> [Int] {
        let workspace = try Workspace()
        for (name, text) in files { try workspace.write("groups/" + name, lines: [text]) }
        let path = try workspace.write("membership", lines: membership)
        return Linux.controlGroupLimits(membership: path, root: workspace.path("groups"))
    }

    @Test func theLimitOfAGroupAboveCountsToo() throws {
        let files = ["user/memory.max": "2000", "user/job/memory.max": "max", "other/memory.max": "5"]
        #expect(try limits(membership: ["0::/user/job"], files: files) == [2000])
    }

    @Test func aContainerSeesItsOwnGroupAtTheRoot() throws {
        #expect(try limits(membership: ["0::/"], files: ["memory.max": "1000"]) == [1000])
        let older = ["memory/memory.limit_in_bytes": "3000"]
        #expect(try limits(membership: ["5:cpu:/docker/a", "4:memory:/docker/a"], files: older) == [3000])
    }

    @Test func moreThanAnyMachineHasIsRefused() {
        let reason = failure { try MemoryCap.require(1 << 50, to: "test") }
        #expect(reason.hasPrefix("out of memory while trying to test, which needs 1126 TB with "))
    }
}
