import CPlatform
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
        var status = stat()
        guard stat(path, &status) == 0 else { throw Failure.system() }
        self.init(status)
    }

    /// Of a link itself, and not of what it points at.
    init(pathWithoutFollowing path: String) throws {
        var status = stat()
        guard lstat(path, &status) == 0 else { throw Failure.system() }
        self.init(status)
    }

    package init(of descriptor: Descriptor) throws {
        var status = stat()
        guard fstat(descriptor.number, &status) == 0 else { throw Failure.system() }
        self.init(status)
    }

    private init(_ status: stat) {
        switch status.st_mode & S_IFMT {
        case S_IFREG: kind = .file
        case S_IFDIR: kind = .folder
        default: kind = .other
        }
        size = Int(status.st_size)
        permissions = status.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO)
        modified = Seconds(withUnsafePointer(to: status, platform_time_modified))
    }
}
