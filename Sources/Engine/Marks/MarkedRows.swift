import Catalog
import Platform
import Support

/// The rows of a list that a marks file marks, for a command that only reads it.
package struct MarkedRows {
    package let marks: MarkSet
    package let view: SavedView
    /// How many of its marks have no row there.
    package let notFoundCount: Int

    package init(in table: any RowSource, isWhole: Bool, accordingTo file: [UInt8]) throws {
        try self.init(in: table, isWhole: isWhole, saved: SavedMarks(parsing: file))
    }

    fileprivate init(in table: any RowSource, isWhole: Bool, saved: SavedMarks) throws {
        var ledger = MarkLedger()
        ledger.beginRestoring(saved)
        try ledger.restore(in: table, reading: isWhole ? .whole : .broken) { _ in }
        marks = ledger.restoration.found
        view = saved.view
        notFoundCount = ledger.restoration.notFound.count
    }
}

/// Reads a marks file on a thread of its own, while the caller reads the list.
package struct MarksReader: Sendable {
    private let path: String
    private let thread: WorkerThreads = WorkerThreads(name: "marks", limit: 1, isUrgent: true)
    private let result: Locked<Result<SavedMarks, any Error>> = Locked(.success(SavedMarks()))

    package init(path: String) {
        self.path = path
        thread.run { [result] in
            let read = Result { try SavedMarks(reading: Files.openRegular(path).file) }
            result.withLock { $0 = read }
        }
    }

    package func markedRows(in table: any RowSource, isWhole: Bool) throws -> MarkedRows {
        thread.waitUntilIdle()
        do {
            return try MarkedRows(in: table, isWhole: isWhole, saved: result.current.get())
        } catch {
            throw Failure(error).about(path)
        }
    }
}
