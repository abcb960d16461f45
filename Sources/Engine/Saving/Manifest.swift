import Foundation
import Platform
import Support

/// The hidden record, in a folder of saved pictures, of what was saved and what failed.
///
/// After the version line, each line is `saved` or `failed`, a row's id, its address, and the file's name or the
/// reason, with tabs between. Lines are only ever appended, and the last one about a row counts.
final class Manifest: Sendable {
    enum Entry: Equatable, Sendable {
        case saved(file: String)
        case failed(reason: String)
    }

    /// What the lines add up to.
    private struct Contents {
        /// By row id.
        var entries: [String: Entry] = [:]
        /// For each file's name, the id of the last row that had it.
        var owners: [String: String] = [:]

        mutating func add(_ fields: [String]) {
            guard fields.count == 4 else { return }
            let id = fields[1]
            let detail = fields[3]
            let isPath = detail.utf8.contains(UInt8(ascii: "/"))
            guard fields[0] == "saved", !isPath else {
                entries[id] = .failed(reason: detail)
                return
            }
            // A file that was deleted may have left its name to another row.
            if let earlier = owners[detail], entries[earlier] == .saved(file: detail) { entries[earlier] = nil }
            owners[detail] = id
            entries[id] = .saved(file: detail)
        }
    }

    private static let fileName: String = ".inview-manifest"
    private static let versionLine: String = "inview-manifest 1"
    /// The address is there for people to read, and a `data:` URL can be megabytes long.
    private static let longestAddress: Int = 2000

    /// By row id, as the folder was found.
    let entries: [String: Entry]
    private let file: Locked<Descriptor>
    private let claimedNames: Locked<Set<String>>

    init(in folder: String) throws {
        let descriptor = try Descriptor(
            path: Files.join(folder, Self.fileName), flags: O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW | O_NONBLOCK)
        guard descriptor.lock() else { throw Failure("another inview is saving into this folder") }
        var contents = Contents()
        for line in try Self.readLines(of: descriptor) { contents.add(line.tabSeparatedFields) }
        entries = contents.entries
        file = Locked(descriptor)
        claimedNames = Locked(Set(contents.owners.keys.filter { Files.exists(Files.join(folder, $0)) }))
    }

    /// False if another row has this name.
    func claim(_ name: String) -> Bool {
        claimedNames.withLock { $0.insert(name).inserted }
    }

    func record(_ entry: Entry, id: String, address: String) throws {
        let shortAddress = String(address.prefix(Self.longestAddress))
        let fields: [String]
        switch entry {
        case .saved(let name): fields = ["saved", id, shortAddress, name]
        case .failed(let reason): fields = ["failed", id, shortAddress, reason]
        }
        let line = fields.map(\.harmless).joined(separator: "\t") + "\n"
        try file.withLock { try $0.write(line) }
    }

    /// Checks the version, and leaves the file ready to be appended to.
    private static func readLines(of file: Descriptor) throws -> [ArraySlice<UInt8>] {
        let bytes = try file.readToEnd()
        let lineBreak = UInt8(ascii: "\n")
        // What follows the last line break was cut off by a kill or a full disk.
        let wholeLength = bytes.lastIndex(of: lineBreak).map { $0 + 1 } ?? 0
        let lines = bytes[..<wholeLength].split(separator: lineBreak)
        let isOurs: Bool
        if let first = lines.first {
            isOurs = first.elementsEqual(versionLine.utf8)
        } else {
            isOurs = versionLine.utf8.starts(with: bytes)
        }
        guard isOurs else {
            throw Failure("\(fileName) is from a newer inview, or is something else; use another folder")
        }
        _ = ftruncate(file.number, wholeLength)
        if lines.isEmpty { try file.write(versionLine + "\n") }
        return lines
    }
}
