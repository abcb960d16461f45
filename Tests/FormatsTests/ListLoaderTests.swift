import Harness
import Platform
import Testing

@testable import Formats

struct ListLoaderTests {
    let workspace: Workspace

    init() throws {
        workspace = try Workspace()
    }

    func list(rows: Int) throws -> Source {
        let line = "http://pictures.test/" + String(repeating: "a", count: 974) + ".png\n"
        return .path(try workspace.write("list.txt", String(repeating: line, count: rows).utf8))
    }

    /// How many rows came each time that updates were taken, and the failures.
    func load(_ sources: [Source], within allowance: RowAllowance) throws -> (rowCounts: [Int], failures: [String]) {
        let loader = ListLoader(sources, reader: ListReader(), within: allowance, wakeUp: try WakeUp())
        loader.start()
        var rowCounts: [Int] = []
        var failures: [String] = []
        var isFinished = false
        try waitUntil("the list ends") {
            var rowCount = 0
            for update in loader.takeUpdates() {
                if case .read(.rows(let batch)) = update { rowCount += batch.count }
                if case .failed(let failure) = update { failures.append(failure.description) }
                if case .finished = update { isFinished = true }
            }
            rowCounts.append(rowCount)
            return isFinished
        }
        return (rowCounts, failures)
    }

    @Test func aListOverItsMemoryFailsOnceAndKeepsTheRowsBefore() throws {
        let source = try list(rows: 8000)
        let allowance = RowAllowance(under: [MemoryCap(.resident, bytes: 8_000_000)])
        let loaded = try load([source, source], within: allowance)
        let reason = "over the limit of 5.0 MB of memory for a list; the rest is not read, so split it"
        #expect(loaded.failures == ["\(source.label): \(reason)"])
        #expect((4000...5000).contains(loaded.rowCounts.reduce(0, +)))
    }

    @Test func theLimitOnRowsCountsAllSourcesTogether() throws {
        let source = try list(rows: 10)
        let loaded = try load([source, source, source], within: RowAllowance(rowLimit: 20))
        #expect(loaded.rowCounts.reduce(0, +) == 20)
        #expect(loaded.failures.first?.contains("over the limit of 20 rows") == true)
    }

    @Test func aListMayTakeMostOfALargeMachineAndPartOfASmallCap() {
        #expect(RowAllowance.share(of: MemoryCap(.resident, bytes: 16_000_000_000)) == 14_000_000_000)
        #expect(RowAllowance.share(of: MemoryCap(.data, bytes: 1_000_000_000)) == 680_000_000)
        #expect(RowAllowance.share(of: MemoryCap(.addressSpace, bytes: 1_000_000_000)) == 488_000_000)
        #expect(RowAllowance.share(of: MemoryCap(.addressSpace, bytes: 400_000_000)) == 100_000_000)
    }
}
