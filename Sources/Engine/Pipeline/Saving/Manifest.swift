import Foundation
import Platform
import Support

/// The hidden record, in a folder of saved pictures, of what was saved and what failed.
///
/// After the version line, each line is `saved` or `failed`, a row's id, its address, and the file's name or the
/// reason, with tabs between. Lines are only ever appended, and the last one about a row counts.
final class Manifest: Sendable {
    enum Entry: Sendable {
        case saved(file: String)
        case failed(reason: String)
    }

    private static let fileName: String = ".inview-manifest"
    private static let versionLine: String = "inview-manifest 1"

    /// As the folder was found.
    let entries: [String: Entry]
    private let file: Locked<Descriptor>
    private let claimed: Locked<Set<String>>

    init(in folder: String) throws {
        let descriptor = try Descriptor(
            path: Files.join(folder, Self.fileName), flags: O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW | O_NONBLOCK)
        guard descriptor.lock() else {
            throw Failure("another inview is saving into this folder")
        }
        let bytes = try descriptor.readToEnd()
        // What follows the last line break was cut off by a kill or a full disk.
        let length = bytes.lastIndex(of: 0x0A).map { $0 + 1 } ?? 0
        let lines = bytes[..<length].split(separator: 0x0A)
        guard lines.first.map({ $0.elementsEqual(Self.versionLine.utf8) }) ?? Self.versionLine.utf8.starts(with: bytes)
        else {
            throw Failure("\(Self.fileName) is from a newer inview, or is something else; use another folder")
        }
        _ = ftruncate(descriptor.number, length)
        if lines.isEmpty { try descriptor.write(Self.versionLine + "\n") }
        var (entries, owners): ([String: Entry], [String: String]) = ([:], [:])
        for parts in lines.lazy.map(\.tabSeparatedFields) where parts.count == 4 {
            let isSaved = parts[0] == "saved" && !parts[3].utf8.contains(UInt8(ascii: "/"))
            // A file that was deleted may have left its name to another row.
            if isSaved, let earlier = owners.updateValue(parts[1], forKey: parts[3]),
                case .saved(parts[3]) = entries[earlier]
            {
                entries[earlier] = nil
            }
            entries[parts[1]] = isSaved ? .saved(file: parts[3]) : .failed(reason: parts[3])
        }
        let files = Set(owners.keys.filter { Files.exists(Files.join(folder, $0)) })
        (self.entries, file, claimed) = (entries, Locked(descriptor), Locked(files))
    }

    /// False if another row has this name.
    func claim(_ name: String) -> Bool {
        claimed.withLock { $0.insert(name).inserted }
    }

    func record(_ entry: Entry, id: String, address: String) throws {
        let parts: [String]
        switch entry {
        case .saved(let file): parts = ["saved", id, String(address.prefix(2000)), file]
        case .failed(let reason): parts = ["failed", id, String(address.prefix(2000)), reason]
        }
        try file.withLock { try $0.write(parts.map(\.harmless).joined(separator: "\t") + "\n") }
    }
}
