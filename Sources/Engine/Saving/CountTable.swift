import CSQLite
import Support

/// A count for each number, in a scratch file of SQLite's that no kill can leave behind. For one thread.
final class CountTable {
    /// The transaction never ends, so a page is written only when SQLite's cache has no room for it.
    private static let setUp: String = """
        PRAGMA journal_mode = OFF; BEGIN; CREATE TABLE counts (number INTEGER PRIMARY KEY, count INTEGER)
        """

    private let sqlite: sqlite_functions
    private var database: OpaquePointer?
    private var addFirst: OpaquePointer?
    private var addAnother: OpaquePointer?

    init() throws {
        sqlite = try SQLite.load(for: "a long save").functions.pointee
        // An empty path asks for a scratch file.
        try check(sqlite.open_v2("", &database, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nil))
        try check(sqlite.exec(database, Self.setUp, nil, nil, nil))
        addFirst = try prepare("INSERT OR IGNORE INTO counts VALUES (?, 1)")
        addAnother = try prepare("UPDATE counts SET count = count + 1 WHERE number = ? RETURNING count")
    }

    deinit {
        _ = sqlite.finalize(addFirst)
        _ = sqlite.finalize(addAnother)
        _ = sqlite.close(database)
    }

    /// Adds one to the number's count, and returns that.
    func count(_ number: Int) throws -> Int {
        try run(addFirst, with: number)
        let isFirst = sqlite.changes(database) == 1
        if isFirst { return 1 }
        try run(addAnother, with: number)
        defer { _ = sqlite.reset(addAnother) }
        return Int(sqlite.column_int64(addAnother, 0))
    }

    private func prepare(_ sql: String) throws -> OpaquePointer? {
        var statement: OpaquePointer?
        try check(sqlite.prepare_v2(database, sql, -1, &statement, nil))
        return statement
    }

    private func run(_ statement: OpaquePointer?, with number: Int) throws {
        _ = sqlite.reset(statement)
        try check(sqlite.bind_int64(statement, 1, Int64(number)))
        try check(sqlite.step(statement))
    }

    private func check(_ code: Int32) throws {
        if code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE { return }
        let cause = sqlite.errmsg(database).map(String.init(cString:)) ?? "SQLite failed"
        throw Failure("a long save keeps its names in a scratch file, which failed: \(cause); see TMPDIR")
    }
}
