import Catalog
import Formats
import Foundation
import Platform
import Support

/// Marks and a position, as plain text.
///
/// After the version line, each line is `+` (marked), `-` (unmarked) or `@` (the position), a row number, an address
/// and a name, with tabs between. Changes are appended, so a kill can cost no more than the line being written.
package final class MarksFile {
    struct Contents {
        var marks: Set<Mark> = []
        var position: Mark?
    }

    private static let versionLine: String = "inview-marks 1"

    let path: String
    private let file: Descriptor
    /// Where the last whole line ends.
    private var length: Int = 0
    private var lineCount: Int = 0

    /// Opens or makes the file, and keeps other instances out of it.
    init(path given: String, mode: mode_t = 0o666) throws {
        file = try Self.lock(given, mode: mode)
        path = Files.resolved(given)
    }

    /// The rows of a list that a file marks, and how many of its marks have no row there.
    package static func marks(in file: [UInt8], for table: RowTable) throws -> (rows: RowSet, lost: Int) {
        let marks = try parse(file).contents.marks
        let places = Mark.place(marks, in: table, isWhole: true)
        return (RowSet(places.values), marks.count - places.count)
    }

    /// Call this before appending.
    func read() throws -> Contents {
        lseek(file.number, 0, SEEK_SET)
        let parsed = try Self.parse(file.readToEnd())
        (length, lineCount) = (parsed.length, parsed.lineCount)
        return parsed.contents
    }

    func append(_ changes: some Sequence<(sign: String, mark: Mark)>) throws {
        // Half a line may be left from a kill or a full disk.
        if try FileStatus(of: file).size > length { _ = ftruncate(file.number, length) }
        var bytes = length == 0 ? Array((Self.versionLine + "\n").utf8) : []
        for (sign, mark) in changes {
            bytes += Self.line(sign, mark).utf8
            lineCount += 1
            if bytes.count > 1 << 20 { try write(&bytes) }
        }
        try write(&bytes)
    }

    /// Rewrites the file without the lines that later ones have undone. A large one has to be mostly those.
    /// Nothing may be appended afterwards.
    func tidy(liveCount: Int) throws {
        guard length < 1 << 22 || lineCount > 2 * liveCount else { return }
        let contents = try read()
        let lines =
            contents.marks.sorted { $0.index < $1.index }.map { Self.line("+", $0) } + [
                contents.position.map { Self.line("@", $0) } ?? ""
            ]
        let draft = try DraftFile(
            in: Files.folder(of: path) ?? ".", holding: Array((Self.versionLine + "\n" + lines.joined()).utf8),
            mode: FileStatus(of: file).permissions)
        try draft.replace(Files.name(of: path), durably: true)
    }

    func delete() {
        unlink(path)
    }

    private func write(_ bytes: inout [UInt8]) throws {
        try file.write(bytes)
        length += bytes.count
        bytes = []
    }

    private static func lock(_ path: String, mode: mode_t) throws -> Descriptor {
        let file = try Descriptor(path: path, flags: O_RDWR | O_CREAT | O_APPEND | O_NONBLOCK, mode: mode)
        guard try FileStatus(of: file).kind == .file else { throw Failure("not a regular file") }
        guard file.lock() else { throw Failure("another inview is using it") }
        return file
    }

    private static func line(_ sign: String, _ mark: Mark) -> String {
        "\(sign)\t\(mark.index + 1)\t\(mark.address)\t\(mark.name)\n"
    }

    private static func parse(_ bytes: [UInt8]) throws -> (contents: Contents, length: Int, lineCount: Int) {
        let length = bytes.lastIndex(of: 0x0A).map { $0 + 1 } ?? 0
        let lines = bytes[..<length].split { $0 == 0x0A || $0 == 0x0D }
        guard lines.first.map({ $0.elementsEqual(versionLine.utf8) }) ?? versionLine.utf8.starts(with: bytes) else {
            throw Failure(
                bytes.has("inview-marks ") ? "these marks are from a newer inview" : "not a marks file; name a new one")
        }
        var contents = Contents()
        for (offset, line) in lines.enumerated().dropFirst() {
            let parts = line.tabSeparatedFields
            guard parts.count == 4, ["+", "-", "@"].contains(parts[0]), let number = Int(parts[1]), number > 0 else {
                throw Failure("line \(offset + 1) is damaged; mend or delete it")
            }
            let mark = Mark(index: number - 1, address: parts[2], name: parts[3])
            if parts[0] == "+" {
                contents.marks.insert(mark)
            } else if parts[0] == "-" {
                contents.marks.remove(mark)
            } else {
                contents.position = mark
            }
        }
        return (contents, lines.isEmpty ? 0 : length, lines.count)
    }
}
