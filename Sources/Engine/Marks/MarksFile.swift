import Catalog
import Foundation
import Platform
import Support

/// Marks and a position on disk. Changes are appended, so a kill can cost no more than the line being written.
package final class MarksFile {
    /// Lines are written in batches of about this many bytes, so that marking a million rows takes little memory.
    private static let batchSize: Int = 1024 * 1024
    /// A file below this many bytes is rewritten too quickly to delay quitting.
    private static let smallSize: Int = 4 * 1024 * 1024

    let path: String
    private let file: Descriptor
    /// Where the last whole line ends.
    private var wholeLength: Int = 0
    private var lineCount: Int = 0

    /// Opens or makes the file, and keeps other instances out of it.
    init(path: String, mode: mode_t = 0o666) throws {
        let file = try Descriptor(path: path, flags: O_RDWR | O_CREAT | O_APPEND | O_NONBLOCK, mode: mode)
        guard try FileStatus(of: file).kind == .file else { throw Failure("not a regular file") }
        let isOurs = file.lock()
        guard isOurs else { throw Failure("another inview is using it") }
        self.file = file
        self.path = Files.resolved(path)
    }

    /// The rows of a list that a file marks, and how many of its marks have no row there.
    package static func marks(in file: [UInt8], for table: any RowSource) throws -> (rows: RowSet, lost: Int) {
        let marks = try MarksText(parsing: file).saved.marks
        let places = try Mark.place(marks, in: table, isWhole: true)
        return (rows: RowSet(places.values), lost: marks.count - places.count)
    }

    /// Call this before appending.
    func read() throws -> SavedMarks {
        lseek(file.number, 0, SEEK_SET)
        let text = try MarksText(parsing: file.readToEnd())
        wholeLength = text.wholeLength
        lineCount = text.lineCount
        return text.saved
    }

    /// Writes a line for each item. The changes are made one by one, as there may be a great many.
    func append<Item>(_ items: some Sequence<Item>, as change: (Item) throws -> MarkChange) throws {
        try dropHalfLine()
        var batch: [UInt8] = []
        if wholeLength == 0 { batch += (MarksText.versionLine + "\n").utf8 }
        for item in items {
            batch += try change(item).line.utf8
            lineCount += 1
            if batch.count > Self.batchSize {
                try write(batch)
                batch = []
            }
        }
        try write(batch)
    }

    /// Rewrites the file without the lines that later ones have undone. A large one has to be mostly those.
    /// Nothing may be appended afterwards.
    func tidy(liveCount: Int) throws {
        let isSmall = wholeLength < Self.smallSize
        let isMostlyUndone = lineCount > 2 * liveCount
        guard isSmall || isMostlyUndone else { return }
        let bytes = Array(MarksText.tidyText(of: try read()).utf8)
        let permissions = try FileStatus(of: file).permissions
        let draft = try DraftFile(in: Files.folder(of: path) ?? ".", holding: bytes, mode: permissions)
        try draft.replace(Files.name(of: path), durably: true)
    }

    func delete() {
        unlink(path)
    }

    /// Half a line may be left from a kill or a full disk.
    private func dropHalfLine() throws {
        guard try FileStatus(of: file).size > wholeLength else { return }
        _ = ftruncate(file.number, wholeLength)
    }

    private func write(_ bytes: [UInt8]) throws {
        try file.write(bytes)
        wholeLength += bytes.count
    }
}
