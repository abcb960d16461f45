import CSQLite

/// The library's functions.
///
/// Guarded by nothing: they are never changed.
package struct SQLite: @unchecked Sendable {
    private static let loaded: SQLite? = sqlite_load().map(SQLite.init)

    package let functions: UnsafePointer<sqlite_functions>

    /// `purpose` is what the user is told needs it.
    package static func load(for purpose: String) throws -> SQLite {
        guard let loaded else {
            throw Failure("\(purpose) needs SQLite, which is not installed (Debian: libsqlite3-0)")
        }
        return loaded
    }
}
