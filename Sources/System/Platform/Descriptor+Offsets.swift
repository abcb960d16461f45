import CPlatform
import Foundation
import Support

extension Descriptor {
    /// Where scratch files go. `/tmp` is often held in memory.
    package static var scratchFolder: String { System.variable("TMPDIR") ?? "/var/tmp" }

    /// A file without a name, which goes when it is closed.
    package static func scratchFile() throws -> Descriptor {
        var path = Array(Files.join(scratchFolder, "inview-XXXXXX").utf8CString)
        let file = try Descriptor(owning: mkstemp(&path))
        unlink(path)
        _ = fcntl(file.number, F_SETFD, FD_CLOEXEC)
        return file
    }

    /// Fewer bytes than were asked for mean the end of the file.
    package func read(at offset: Int, upTo limit: Int) throws -> [UInt8] {
        try [UInt8](unsafeUninitializedCapacity: limit) { buffer, filled in
            let count = pread(number, buffer.baseAddress, limit, off_t(offset))
            guard count >= 0 else { throw Failure.system() }
            filled = count
        }
    }

    /// Gives the disk back, where the file system can. The bytes read as zeros afterwards.
    package func discard(_ range: Range<Int>) {
        platform_punch_hole(number, off_t(range.lowerBound), off_t(range.count))
    }

    /// On the file's disk, in bytes.
    package var freeSpace: Int {
        var status = statvfs()
        guard fstatvfs(number, &status) == 0 else { return .max }
        return Int(clamping: status.f_bavail &* status.f_frsize)
    }
}
