import Demo
import Harness
import Testing

@testable import Fixtures

/// The slow host's rows never end while a test lasts, so the others can only get past them.
struct SlowHostTests {
    enum Trouble: CaseIterable {
        case busy, dripping, silent

        func makeSite() throws -> TestSite {
            switch self {
            case .busy: try TestSite { _ in Reply(429, headers: ["Retry-After": "110"]) }
            case .dripping: try TestSite.trickling()
            case .silent: try TestSite { _ in Reply(fault: .silence) }
            }
        }
    }

    @Test(arguments: Trouble.allCases) func aSaveGetsPastThousandsOfRowsOfASlowHost(trouble: Trouble) throws {
        let slow = try trouble.makeSite()
        let site = try TestSite()
        let lines = (101...5000).map { slow.line($0) } + (1...100).map { site.line($0) }
        let list = try site.workspace.write("list.txt", lines: lines)
        let session = try site.browse("save", list, "--to", site.workspace.path("out"), "--timeout", "600")
        try session.wait(for: "100 of 5,000")
        #expect(site.savedFiles.count == 100)
        #expect(slow.requested.count <= 24)
    }

    @Test(arguments: Trouble.allCases) func rowsInViewGetPastThoseOfASlowHost(trouble: Trouble) throws {
        let slow = try trouble.makeSite()
        let site = try TestSite()
        let lines = (101...128).map { slow.line($0) } + (1...8).map { site.line($0) }
        let list = try site.workspace.write("list.txt", lines: lines)
        let session = try site.browse(list, "--timeout", "600", rows: 120)
        try session.wait("the healthy rows are loaded") { $0.count(of: "● row") == 8 }
        #expect(site.requested.sorted() == [1, 2, 3, 4, 5, 6, 7, 8])
    }
}
