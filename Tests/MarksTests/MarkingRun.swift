import Catalog
import Foundation
import Platform
import Support

@testable import Marks

/// A screen and a journal without the thread between them, so that a test decides what overtakes what.
final class MarkingRun {
    var marking = Marking()
    private(set) var notices: [String] = []
    private(set) var position: RowIndex?
    let journal: MarkJournal
    private let news = Locked<[MarkKeeper.News]>([])

    init(path: String) throws {
        journal = try MarkJournal(home: .usersFile(path: path)) { [news] item in news.withLock { $0.append(item) } }
        try journal.read()
    }

    /// Numbered from 1.
    var marked: [Int] { marking.rows.map { $0 + 1 } }

    func sendLog(of list: FakeList, reading: ListReading = .whole, position: RowIndex? = nil) {
        journal.follow(MarksUpdate(changes: marking.takeChanges(), position: position, rows: list, reading: reading))
    }

    /// Returns the rows that were restored.
    @discardableResult
    func takeNews() -> RowSet {
        var restored = RowSet()
        for item in news.current {
            switch item {
            case .restored(let rows, let row):
                marking.restore(rows)
                restored = restored.union(rows.rows)
                position = row ?? position
            case .restorationEnded(let notice?): notices.append(notice)
            case .writing(let failure): notices.append(failure?.description ?? "writing again")
            default: break
            }
        }
        news.withLock { $0 = [] }
        return restored
    }

    /// Lets the screen and the file hear all from each other.
    func settle(on list: FakeList, reading: ListReading = .whole, position: RowIndex? = nil) {
        sendLog(of: list, reading: reading, position: position)
        journal.catchUp()
        takeNews()
        sendLog(of: list, reading: reading)
        journal.catchUp()
        takeNews()
    }
}

/// The system cuts writes short and then refuses them, as on a full disk.
func withFilesLimited<Value>(to bytes: Int, _ body: () throws -> Value) rethrows -> Value {
    signal(SIGXFSZ, SIG_IGN)
    let resource = __rlimit_resource_t(RLIMIT_FSIZE.rawValue)
    var usual = rlimit()
    getrlimit(resource, &usual)
    var limited = rlimit(rlim_cur: rlim_t(bytes), rlim_max: usual.rlim_max)
    setrlimit(resource, &limited)
    defer { setrlimit(resource, &usual) }
    return try body()
}
