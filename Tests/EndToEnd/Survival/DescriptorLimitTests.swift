import Harness
import Platform
import Testing

@testable import Fixtures

/// The program may open only a few files and sockets.
struct DescriptorLimitTests {
    enum Outcome {
        case refusedToStart, someRowsFailed, allRowsLoaded
    }

    /// Browses twelve rows, and checks that whatever happens is done properly.
    func outcome(limit: Int) throws -> Outcome {
        let site = try TestSite()
        let session = try TerminalSession(
            ["prlimit", "--nofile=\(limit)", Workspace.binary, site.list(12)], in: site.workspace)
        try waitUntil("it ends or settles with \(limit) descriptors:\n\(session.text)") {
            let settledRows = session.look { $0.count(of: "● row") + $0.count(of: "✗ row") }
            return session.child.exitStatus != nil || settledRows == 12
        }
        if session.child.exitStatus != nil {
            #expect(try session.finish().status == 1, "limit \(limit)")
            #expect(session.isRestored, "limit \(limit)")
            #expect(session.text.contains("open files"), "limit \(limit)")
            return .refusedToStart
        }
        try session.wait("each row has its picture or a reason") { screen in
            let loaded = screen.filteredRows.keys
            return screen.showsOwnPictures(loaded) && loaded.count + screen.count(of: "Failed to load") >= 12
        }
        let hasFailures = session.text.contains("✗ row")
        #expect(try session.quit().status == 0, "limit \(limit)")
        #expect(session.isRestored, "limit \(limit)")
        return hasFailures ? .someRowsFailed : .allRowsLoaded
    }

    @Test(arguments: 4...6)
    func withTooFewToStartItSaysSo(limit: Int) throws {
        #expect(try outcome(limit: limit) == .refusedToStart)
    }

    /// The exact limits at which one outcome gives way to the next are no promise.
    @Test func asTheLimitRisesItStartsWithFailedRowsAndThenLoadsThemAll() throws {
        let outcomes = try (7...20).map(outcome)
        #expect(outcomes.contains(.someRowsFailed))
        #expect(!outcomes.suffix(8).contains(.refusedToStart))
        #expect(try outcome(limit: 32) == .allRowsLoaded)
    }
}
