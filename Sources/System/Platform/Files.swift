import Foundation
import Support

package struct FileStatus: Equatable, Sendable {
    package enum Kind: Sendable { case file, folder, other }

    package let kind: Kind
    package let size: Int
    package let permissions: mode_t
    /// Seconds since 1970.
    package let modified: Seconds

    package init(path: String) throws {
        try self.init { stat(path, &$0) }
    }

    package init(of descriptor: Descriptor) throws {
        try self.init { fstat(descriptor.number, &$0) }
    }

    private init(_ call: (inout stat) -> Int32) throws {
        var status = stat()
        guard call(&status) == 0 else { throw Failure.system() }
        kind = status.st_mode & S_IFMT == S_IFREG ? .file : status.st_mode & S_IFMT == S_IFDIR ? .folder : .other
        size = Int(status.st_size)
        permissions = status.st_mode & 0o777
        modified = Seconds(status.st_mtim.tv_sec) + Seconds(status.st_mtim.tv_nsec) / 1e9
    }
}

package struct FolderEntry: Sendable {
    package let name: String
    /// A link counts as a file, so that walking a tree cannot loop.
    package let isFolder: Bool
}

package enum Files {
    private static let workingFolder: String = resolved(".")

    /// Refuses pipes and devices, which could block or never end.
    package static func openRegular(_ path: String) throws -> (file: Descriptor, status: FileStatus) {
        let file = try Descriptor(path: path, flags: O_RDONLY | O_NONBLOCK)
        let status = try FileStatus(of: file)
        guard status.kind == .file else { throw Failure(status.kind == .folder ? "a folder" : "not a regular file") }
        return (file, status)
    }

    package static func read(_ path: String) throws -> [UInt8] {
        try openRegular(path).file.readToEnd()
    }

    package static func exists(_ path: String) -> Bool {
        (try? FileStatus(path: path)) != nil
    }

    package static func entries(of folder: String) throws -> [FolderEntry] {
        guard let listing = opendir(folder) else { throw Failure.system() }
        defer { closedir(listing) }
        var entries: [FolderEntry] = []
        while let entry = readdir(listing) {
            let start = UnsafeRawPointer(entry) + (MemoryLayout<dirent>.offset(of: \.d_name) ?? 0)
            let name = String(cString: start.assumingMemoryBound(to: CChar.self))
            if name == "." || name == ".." { continue }
            var isFolder = entry.pointee.d_type == DT_DIR
            if entry.pointee.d_type == DT_UNKNOWN {
                var status = stat()
                isFolder = lstat(join(folder, name), &status) == 0 && status.st_mode & S_IFMT == S_IFDIR
            }
            entries.append(FolderEntry(name: name, isFolder: isFolder))
        }
        return entries
    }

    /// Makes the folder and any that are missing above it.
    package static func makeFolder(_ path: String, mode: mode_t = 0o777) throws {
        if (try? FileStatus(path: path))?.kind == .folder { return }
        if let parent = folder(of: path), !Files.exists(parent) { try makeFolder(parent, mode: mode) }
        if mkdir(path, mode) != 0, errno != EEXIST { throw Failure.system() }
        guard try FileStatus(path: path).kind == .folder else { throw Failure.system(ENOTDIR) }
    }

    /// Without looking at the disk.
    package static func absolute(_ path: String) -> String {
        let whole = path.utf8.first == UInt8(ascii: "/") ? path : join(workingFolder, path)
        return whole.utf8.split(separator: UInt8(ascii: "/")).map { "/" + String(utf8: $0) }.filter { $0 != "/." }
            .joined()
    }

    /// With links followed, if the file exists.
    package static func resolved(_ path: String) -> String {
        guard let real = realpath(path, nil) else { return path }
        defer { free(real) }
        return String(cString: real)
    }

    package static func join(_ folder: String, _ name: String) -> String {
        folder.isEmpty || folder.utf8.last == UInt8(ascii: "/") ? folder + name : folder + "/" + name
    }

    /// Nil for a bare name.
    package static func folder(of path: String) -> String? {
        guard let slash = path.utf8.dropLast().lastIndex(of: UInt8(ascii: "/")) else { return nil }
        return slash == path.startIndex ? "/" : String(utf8: path.utf8[..<slash])
    }

    package static func name(of path: String) -> String {
        path.utf8.split(separator: UInt8(ascii: "/")).last.map { String(utf8: $0) } ?? path
    }
}
