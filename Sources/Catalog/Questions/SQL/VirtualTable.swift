import CSQLite
import Support

/// Shows SQLite a block of values as a table, without copying any. It is for one thread, and one scan at a time.
final class VirtualTable {
    /// SQLite hands its own record back to each callback, so the way to this object lies behind it.
    private struct Handle {
        var base: sqlite3_vtab
        let table: Unmanaged<VirtualTable>
    }

    static let name: String = "list"

    /// By column, and then by row.
    @exclusivity(unchecked) var values: [[Value]] = []
    @exclusivity(unchecked) var rowCount: Int = 0
    /// The one that SQLite is looking at.
    @exclusivity(unchecked) private(set) var row: Int = 0
    private let sqlite: UnsafePointer<sqlite_functions>
    private let declaration: String
    private let module: UnsafeMutablePointer<sqlite3_module> = .allocate(capacity: 1)

    /// Without its type, a column of numbers would not equal `'9'`, nor one of text 9.
    init(of columns: [Expression.Use], using sqlite: SQLite) {
        self.sqlite = sqlite.functions
        let declared = columns.indices.map { place in
            SQLToken.quoted(Expression.columnName(at: place, among: columns))
                + (columns[place].kind == .text ? " TEXT" : " NUMERIC")
        }
        // A table needs a column, even if the condition names none.
        declaration = "CREATE TABLE x(\(declared.isEmpty ? "unused" : declared.joined(separator: ", ")))"
        module.initialize(to: Self.makeModule())
    }

    deinit {
        module.deallocate()
    }

    /// It has to outlive the connection.
    func attach(to database: OpaquePointer?) -> Int32 {
        sqlite.pointee.create_module(database, Self.name, module, Unmanaged.passUnretained(self).toOpaque())
    }

    private func give(column: Int, to context: OpaquePointer?) {
        switch values[column][row] {
        case .null: break
        case .whole(let number): sqlite.pointee.result_int64(context, Int64(number))
        case .real(let number): sqlite.pointee.result_double(context, number)
        case .text(let text):
            let start = text.baseAddress?.assumingMemoryBound(to: CChar.self)
            sqlite.pointee.result_text(context, start, Int32(clamping: text.count), nil)
        }
    }

    private static func table(of cursor: UnsafeMutablePointer<sqlite3_vtab_cursor>?) -> VirtualTable? {
        let handle = UnsafeRawPointer(cursor?.pointee.pVtab)?.assumingMemoryBound(to: Handle.self)
        return handle?.pointee.table.takeUnretainedValue()
    }

    /// With no `xCreate` the table exists without being made, and with no `xUpdate` it can only be read.
    private static func makeModule() -> sqlite3_module {
        var module = sqlite3_module()
        module.xConnect = { database, context, _, _, result, _ in
            guard let context else { return SQLITE_MISUSE }
            let reference = Unmanaged<VirtualTable>.fromOpaque(context)
            let table = reference.takeUnretainedValue()
            let code = table.sqlite.pointee.declare_vtab(database, table.declaration)
            guard code == SQLITE_OK else { return code }
            let handle = UnsafeMutablePointer<Handle>.allocate(capacity: 1)
            handle.initialize(to: Handle(base: sqlite3_vtab(), table: reference))
            result?.pointee = UnsafeMutableRawPointer(handle).assumingMemoryBound(to: sqlite3_vtab.self)
            return SQLITE_OK
        }
        module.xDisconnect = { handle in
            handle?.deallocate()
            return SQLITE_OK
        }
        module.xBestIndex = { _, _ in SQLITE_OK }
        addScanning(to: &module)
        return module
    }

    private static func addScanning(to module: inout sqlite3_module) {
        module.xOpen = { _, result in
            let cursor = UnsafeMutablePointer<sqlite3_vtab_cursor>.allocate(capacity: 1)
            cursor.initialize(to: sqlite3_vtab_cursor())
            result?.pointee = cursor
            return SQLITE_OK
        }
        module.xClose = { cursor in
            cursor?.deallocate()
            return SQLITE_OK
        }
        module.xFilter = { cursor, _, _, _, _ in
            VirtualTable.table(of: cursor)?.row = 0
            return SQLITE_OK
        }
        module.xNext = { cursor in
            VirtualTable.table(of: cursor)?.row += 1
            return SQLITE_OK
        }
        module.xEof = { cursor in
            guard let table = VirtualTable.table(of: cursor) else { return 1 }
            return table.row < table.rowCount ? 0 : 1
        }
        module.xColumn = { cursor, context, column in
            VirtualTable.table(of: cursor)?.give(column: Int(column), to: context)
            return SQLITE_OK
        }
        module.xRowid = { cursor, result in
            result?.pointee = Int64(VirtualTable.table(of: cursor)?.row ?? 0)
            return SQLITE_OK
        }
    }
}
