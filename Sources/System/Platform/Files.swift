import CPlatform
import Foundation
import Support

package struct FolderEntry: Sendable {
    package let name: String
    /// A link counts as a file, so that walking a tree cannot loop.
    package let isFolder: Bool
}

package enum Files {
    /// Refuses pipes and devices, which could block or never end.
    package static func openRegular(_ path: String) throws -> (file: Descriptor, status: FileStatus) {
        let file = try Descriptor(path: path, flags: O_RDONLY | O_NONBLOCK)
        let status = try FileStatus(of: file)
        switch status.kind {
        case .file: return (file, status)
        case .folder: throw Failure("a folder")
        case .other: throw Failure("not a regular file")
        }
    }

    package static func read(_ path: String) throws -> [UInt8] {
        try openRegular(path).file.readToEnd()
    }

    package static func exists(_ path: String) -> Bool {
        kind(at: path) != nil
    }

    package static func entries(of folder: String) throws -> [FolderEntry] {
        guard let listing = opendir(folder) else { throw Failure.system() }
        defer { closedir(listing) }
        var entries: [FolderEntry] = []
        while let entry = readdir(listing) {
            let name = String(cString: platform_entry_name(entry))
            if name == "." || name == ".." { continue }
            var isFolder = entry.pointee.d_type == DT_DIR
            // Some file systems leave the kind out of their listings.
            if entry.pointee.d_type == DT_UNKNOWN {
                let status = try? FileStatus(pathWithoutFollowing: join(folder, name))
                isFolder = status?.kind == .folder
            }
            entries.append(FolderEntry(name: name, isFolder: isFolder))
        }
        return entries
    }

    /// Makes the folder and any that are missing above it.
    package static func makeFolder(_ path: String, mode: mode_t = 0o777) throws {
        if kind(at: path) == .folder { return }
        if let parent = folder(of: path), !exists(parent) {
            try makeFolder(parent, mode: mode)
        }
        let result = mkdir(path, mode)
        // Another process may have made it meanwhile.
        guard result == 0 || errno == EEXIST else { throw Failure.system() }
        guard try FileStatus(path: path).kind == .folder else { throw Failure.system(ENOTDIR) }
    }

    private static func kind(at path: String) -> FileStatus.Kind? {
        try? FileStatus(path: path).kind
    }
}
