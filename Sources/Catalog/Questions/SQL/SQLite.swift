import CSQLite
import Support

/// The library's functions.
///
/// Guarded by nothing: they are never changed.
struct SQLite: @unchecked Sendable {
    private static let loaded: SQLite? = sqlite_load().map(SQLite.init)

    let functions: UnsafePointer<sqlite_functions>

    static func load() throws -> SQLite {
        guard let loaded else { throw Failure("where needs SQLite, which is not installed (Debian: libsqlite3-0)") }
        return loaded
    }
}
