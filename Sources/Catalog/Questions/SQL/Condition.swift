import CSQLite
import Support

/// An SQL expression, ready to be tried on rows. It can read their fields, and do nothing else. For one thread.
final class Condition {
    /// A millisecond or so of SQLite's work.
    private static let stepsBetweenCheckpoints: Int32 = 10_000
    /// These reach outside the row.
    private static let forbiddenFunctions: Set<String> = ["load_extension", "fts3_tokenizer"]

    private let sqlite: sqlite_functions
    private let table: VirtualTable
    private var database: OpaquePointer?
    private var statement: OpaquePointer?
    private var checkpoint: Checkpoint = {}
    private var selectCount: Int = 0
    private var wasDenied: Bool = false

    init(sql: String, columns: [Expression.Use]) throws {
        let library = try SQLite.load(for: "where")
        sqlite = library.functions.pointee
        table = VirtualTable(of: columns, using: library)
        try check(sqlite.open_v2(":memory:", &database, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, nil))
        _ = sqlite.limit(database, SQLITE_LIMIT_LENGTH, Int32(2 * Limits.recordBytes))
        try check(table.attach(to: database))
        // Connecting to the table is more than reading, so it comes before the guard.
        try prepare("1")
        guardAgainstAllButReading()
        watchForCancel()
        // Only one whole expression is right both ways. `1 LIMIT 2` is not, and nor is `1) LIMIT (2`.
        try prepare(sql)
        try prepare("(\(sql)\n)")
    }

    deinit {
        _ = sqlite.finalize(statement)
        _ = sqlite.close(database)
    }

    /// Of the row that it was last tried on.
    var lastOffset: Int { table.row }

    /// The offsets of the rows for which it holds. `values` starts with a column for each that was declared.
    func matches(among values: [[Value]], rowCount: Int, checkpoint: Checkpoint) throws -> [Int] {
        table.values = values
        table.rowCount = rowCount
        defer { _ = sqlite.reset(statement) }
        return try lending(checkpoint) { lent in
            self.checkpoint = lent
            var offsets: [Int] = []
            var code = sqlite.step(statement)
            while code == SQLITE_ROW {
                offsets.append(table.row)
                code = sqlite.step(statement)
            }
            if code == SQLITE_INTERRUPT { throw CancellationError() }
            if code != SQLITE_DONE { try check(code) }
            return offsets
        }
    }

    /// An error cannot be thrown through C, so a checkpoint that throws has SQLite interrupt itself.
    private func watchForCancel() {
        sqlite.progress_handler(
            database, Self.stepsBetweenCheckpoints,
            { context in
                guard let context else { return 0 }
                let condition = Unmanaged<Condition>.fromOpaque(context).takeUnretainedValue()
                return (try? condition.checkpoint()) == nil ? 1 : 0
            }, Unmanaged.passUnretained(self).toOpaque())
    }

    private func prepare(_ sql: String) throws {
        _ = sqlite.finalize(statement.take())
        selectCount = 0
        try check(sqlite.prepare_v2(database, "SELECT 1 FROM \(VirtualTable.name) WHERE \(sql)", -1, &statement, nil))
    }

    private func guardAgainstAllButReading() {
        _ = sqlite.set_authorizer(
            database,
            { context, action, _, subject, _, _ in
                guard let context else { return SQLITE_DENY }
                let condition = Unmanaged<Condition>.fromOpaque(context).takeUnretainedValue()
                let isAllowed = condition.allows(action, on: subject.map(String.init(cString:)) ?? "")
                if !isAllowed { condition.wasDenied = true }
                return isAllowed ? SQLITE_OK : SQLITE_DENY
            }, Unmanaged.passUnretained(self).toOpaque())
    }

    private func allows(_ action: Int32, on subject: String) -> Bool {
        switch action {
        case SQLITE_READ: return true
        case SQLITE_FUNCTION: return !Self.forbiddenFunctions.contains(subject)
        case SQLITE_SELECT:
            // A subquery would see only the block of rows at hand, and give a wrong answer without a sign.
            selectCount += 1
            return selectCount == 1
        default: return false
        }
    }

    private func check(_ code: Int32) throws {
        guard code != SQLITE_OK else { return }
        if wasDenied { throw BadQuestion("it may only read the fields of one row, with no subquery") }
        let message = sqlite.errmsg(database).map(String.init(cString:)) ?? "SQLite failed"
        // It quotes names that were quoted for it already.
        throw BadQuestion(message.replacing("\"\"", with: "\""))
    }
}
