import CPlatform
import Foundation
import Support

/// A file that appears whole or not at all, whatever ends the program.
package final class DraftFile {
    private let file: Descriptor
    /// Only where the file system has no unnamed files.
    private let hiddenPath: String?
    private let folder: String

    package init(in folder: String, holding parts: [UInt8]..., mode: mode_t = 0o666) throws {
        self.folder = folder
        let unnamed = try? Descriptor(owning: platform_unnamed_file(folder, mode))
        hiddenPath = unnamed == nil ? Self.freshPath(in: folder) : nil
        file = try unnamed ?? Descriptor(path: hiddenPath ?? "", flags: O_WRONLY | O_CREAT | O_EXCL, mode: mode)
        try parts.forEach(file.write)
    }

    deinit {
        if let hiddenPath { unlink(hiddenPath) }
    }

    /// False if something has that name already.
    package func publish(as name: String) throws -> Bool {
        let path = Files.join(folder, name)
        if hiddenPath.map({ platform_rename_exclusively($0, path) }) ?? platform_name_file(file.number, path) == 0 {
            return true
        }
        guard errno == EEXIST else { throw Failure.system() }
        return false
    }

    /// `durably` waits for the disk, so that a power cut leaves the old file or the new one.
    package func replace(_ name: String, durably: Bool = false) throws {
        if durably, fsync(file.number) != 0 { throw Failure.system() }
        if try publish(as: name) { return }
        let path = hiddenPath ?? Self.freshPath(in: folder)
        defer { unlink(path) }
        guard hiddenPath != nil || platform_name_file(file.number, path) == 0,
            rename(path, Files.join(folder, name)) == 0
        else { throw Failure.system() }
    }

    private static func freshPath(in folder: String) -> String {
        Files.join(folder, ".inview-\(String(UInt64.random(in: 0...UInt64.max), radix: 36)).part")
    }
}
