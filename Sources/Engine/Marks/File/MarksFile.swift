import Foundation
import Platform
import Support

/// A marks file, open and locked. A write that fails leaves it as it was.
final class MarksFile {
    /// Hands a writer the lines.
    typealias Writing = (LineWriter) throws -> Void

    /// Enough to hold any version line.
    private static let headLength: Int = 64

    let path: String
    /// Where the last whole line ends. Until `read` has been called, the size of the file.
    private(set) var length: Int
    private(set) var lineCount: Int = 0
    private var version: SavedMarks.Version = .plain
    private var file: Descriptor

    /// Opens or makes the file, and keeps other instances out of it.
    init(path: String, mode: mode_t = 0o666) throws {
        let file = try Descriptor(path: path, flags: O_RDWR | O_CREAT | O_NONBLOCK, mode: mode)
        let status = try FileStatus(of: file)
        guard status.kind == .file else { throw Failure("not a regular file") }
        let isOurs = file.lock()
        guard isOurs else { throw Failure("another inview is using it") }
        let head = try file.read(upTo: Self.headLength) ?? []
        try head.withUnsafeBytes(SavedMarks.checkVersion)
        self.file = file
        self.path = Files.resolved(path)
        length = status.size
    }

    /// Call this before appending.
    func read() throws -> SavedMarks {
        lseek(file.number, 0, SEEK_SET)
        let saved = try SavedMarks(reading: file)
        length = saved.wholeLength
        lineCount = saved.lineCount
        version = saved.version
        return saved
    }

    /// A kill meanwhile leaves some of the new lines, and perhaps half of one, which does not count.
    func append(as needed: SavedMarks.Version = .plain, _ writing: Writing) throws {
        try dropHalfLine()
        do {
            let writer = LineWriter(to: file)
            // The lines that are there stay, so the version never goes down.
            if needed == .withLabels { version = needed }
            lseek(file.number, 0, SEEK_SET)
            try file.write(length == 0 ? version.rawValue + "\n" : version.rawValue)
            let start = lseek(file.number, 0, SEEK_END)
            try writing(writer)
            try writer.flush()
            length = start + writer.byteCount
            lineCount += writer.lineCount
        } catch {
            try? dropHalfLine()
            throw error
        }
    }

    /// Puts another file in its place, in one step: a kill leaves the old lines or the new.
    func rewrite(as needed: SavedMarks.Version, _ writing: Writing) throws {
        let permissions = try FileStatus(of: file).permissions
        let draft = try DraftFile(in: Files.folder(of: path) ?? ".", mode: permissions)
        _ = draft.file.lock()
        let versionLine = needed.rawValue + "\n"
        try draft.file.write(versionLine)
        let writer = LineWriter(to: draft.file)
        try writing(writer)
        try writer.flush()
        try draft.replace(Files.name(of: path), durably: true)
        file = draft.file
        version = needed
        length = versionLine.utf8.count + writer.byteCount
        lineCount = writer.lineCount
    }

    func delete() {
        unlink(path)
    }

    /// Whatever a kill or a full disk has left past the last write that succeeded.
    private func dropHalfLine() throws {
        guard try FileStatus(of: file).size > length else { return }
        guard ftruncate(file.number, length) == 0 else { throw Failure.system() }
    }
}

/// Writes lines in batches, so that marking a million rows takes little memory.
final class LineWriter {
    private static let batchBytes: Int = 1024 * 1024

    private(set) var byteCount: Int = 0
    private(set) var lineCount: Int = 0
    private let buffer: ByteBuffer = ByteBuffer()
    private let file: Descriptor

    fileprivate init(to file: Descriptor) {
        self.file = file
    }

    func write(_ sign: MarkLine.Sign, describedBy describe: (ByteBuffer) throws -> Void) throws {
        try buffer.appendLine(sign) { try describe(buffer) }
        lineCount += 1
        if buffer.count > Self.batchBytes { try flush() }
    }

    fileprivate func flush() throws {
        byteCount += buffer.count
        try file.write(buffer.take())
    }
}
